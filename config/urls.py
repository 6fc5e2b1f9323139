from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from campaigns.admin.site import gm_site
from campaigns.api.routing import api_for
from config.health import healthz

# The admin's own sign-in form would bypass allauth's limits on guessing passwords.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

site = [
    path("", include("campaigns.urls")),
    path("", include("matrix.urls")),
    path("", include("advancement.urls")),
    path("", include("joust.urls")),
]

urlpatterns = [
    *site,
    path("api/v1/", include(api_for(site))),
    path("accounts/", include("allauth.urls")),
    path("gm/", gm_site.urls),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
]

handler400 = "campaigns.views.errors.bad_request"
handler403 = "campaigns.views.errors.forbidden"
handler404 = "campaigns.views.errors.not_found"
handler500 = "campaigns.views.errors.server_error"
