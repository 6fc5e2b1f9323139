"""Django's settings. Hosts change them through TILTYARD_* variables: see docs/hosting.md."""

import sys
from datetime import timedelta
from pathlib import Path
from typing import Any

import django_stubs_ext

from campaigns import limits
from campaigns.hosting.listening import AllowedHosts
from config import environment
from config.storage.secret import shared_key

# Lets annotated classes such as ModelAdmin[Game] be subscripted at run time.
django_stubs_ext.monkeypatch()

DEBUG = environment.debug()
DATA_DIR = environment.data_dir()

_site = environment.site_url()
SITE_URL = f"{_site.scheme}://{_site.netloc.lower()}" if _site else ""
# For links in mail when there is no public address, and the server is not `serve`.
LISTENING_URL = "http://127.0.0.1:8000"
ALLOWED_HOSTS = AllowedHosts(["localhost", "127.0.0.1", "[::1]"])
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
if _site and _site.hostname:
    ALLOWED_HOSTS.append(f"[{_site.hostname}]" if ":" in _site.hostname else _site.hostname)
if SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    # The site itself speaks no TLS, so an https address means that there is a proxy.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = _site and _site.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    # Browsers' preload lists want a year, so 30 days can never land a domain on one.
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
# X-Forwarded-For is read from the right, and only this far.
ALLAUTH_TRUSTED_PROXY_COUNT = environment.number("TILTYARD_PROXIES", 0)

INSTALLED_APPS = [
    "config",
    "campaigns",
    "matrix",
    "advancement",
    "joust",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "config.staticfiles.App",
    "django.forms",
]

MIDDLEWARE = [
    "csp.middleware.CSPMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "campaigns.middleware.ReaderMiddleware",
    "campaigns.middleware.WaitingMiddleware",
    "campaigns.middleware.DeletionMiddleware",
    "campaigns.middleware.RefusalMiddleware",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
# See config/server/capacity.py.
MOST_CONNECTIONS = 500 if sys.platform == "win32" else None

DATABASES = {"default": environment.database(DATA_DIR)}
_own_key = environment.secret_key(DATA_DIR)
SECRET_KEY = _own_key if "sqlite" in DATABASES["default"]["ENGINE"] else shared_key(_own_key)
REDIS_URL = environment.redis_url()
_layer: dict[str, Any] = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
# It holds rate limits. At Django's default of 300 entries, a crowd would evict them.
_cache: dict[str, Any] = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 50_000},
}
CACHES = {"default": _cache, "local": _cache}
if REDIS_URL:
    # The other Redis layer drops bursts, and closes every socket when Redis restarts.
    _layer = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
    CACHES["default"] = {
        "BACKEND": "config.cache.SharedCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "tiltyard",
        "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1},
    }
CHANNEL_LAYERS = {"default": _layer}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A wheel carries the templates inside this package; a checkout has them at the top.
_package = Path(__file__).resolve().parent
_templates = _package / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_templates if _templates.is_dir() else _package.parent / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    [
                        "config.template_loader.Loader",
                        "django.template.loaders.app_directories.Loader",
                    ],
                )
            ],
            "builtins": [
                "campaigns.templatetags.live",
                "campaigns.templatetags.offers",
                "campaigns.templatetags.partials",
                "campaigns.templatetags.paths",
                "campaigns.templatetags.previews",
                "campaigns.templatetags.tiltyard",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "campaigns.forms.base.Renderer"

# Links are rendered once for everyone, so no request's headers may give them a prefix.
FORCE_SCRIPT_NAME = ""
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "config.staticfiles.Storage"}}
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "campaigns.User"
AUTHENTICATION_BACKENDS = [
    "campaigns.accounts.SignInBackend",
    # A sign-in names the backend that made it, and ends if that is no longer listed.
    "allauth.account.auth_backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "campaigns.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
ACCOUNT_ADAPTER = "campaigns.accounts.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "campaigns.forms.accounts.SignIn",
    "signup": "campaigns.forms.accounts.SignUp",
    "reset_password": "campaigns.forms.accounts.AskForReset",
    "reset_password_from_key": "campaigns.forms.accounts.ResetPassword",
    "change_password": "campaigns.forms.accounts.ChangePassword",
    "set_password": "campaigns.forms.accounts.SetPassword",
    "request_login_code": "campaigns.forms.accounts.AskForCode",
    "add_email": "campaigns.forms.accounts.ChangeEmail",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 15 * 60
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_USERNAME_VALIDATORS = "campaigns.accounts.USERNAME_VALIDATORS"
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Tiltyard] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_DEFAULT_HTTP_PROTOCOL = _site.scheme if _site else "http"
# A whole convention signs up through one Wi-Fi address.
ACCOUNT_RATE_LIMITS = {
    "signup": "300/m/ip",
    "login": "600/m/ip",
    "request_login_code": "100/m/ip,3/m/key,10/h/key",
    "login_failed": "100/m/ip,5/300s/key",
}

globals().update(environment.mail())
# RFC 5321, 4.5.3.2.6. A server that is given up on sooner may deliver the message all the same.
EMAIL_TIMEOUT = 10 * 60
MAIL_DELAY = timedelta(seconds=environment.number("TILTYARD_MAIL_DELAY", 120))
REPLY_ADDRESS = environment.reply_address()
INBOX_URL = environment.inbox_url()
# Bounces go to the sender, and can be counted only if that is where replies go.
_sender = REPLY_ADDRESS or f"tiltyard@{_site.hostname if _site else 'localhost'}"
DEFAULT_FROM_EMAIL = environment.read("TILTYARD_EMAIL_FROM") or f"Tiltyard <{_sender}>"

# The only servers that web push goes to, each as a pattern of its origins.
PUSH_SERVICES = {
    "Apple": r"https://(?:[a-z0-9-]+\.)+push\.apple\.com",
    "Google": r"https://(?:fcm\.googleapis|jmt[0-9]+\.google)\.com",
    "Microsoft": r"https://(?:[a-z0-9-]+\.)+notify\.windows\.com",
    "Mozilla": r"https://updates\.push\.services\.mozilla\.com",
}

CSRF_FAILURE_VIEW = "campaigns.views.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES
# A campaign's page in the admin sends four for each member, and five for each character.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

LANGUAGE_CODE = "en-gb"
# The site is in English alone, and looking up the language slows every number and link.
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"outages": {"()": "config.logs.Outages"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["outages"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused move is ordinary play, not a warning.
        "django.request": {"level": "ERROR"},
        # The page that it answers with says what to set, and scanners would fill the log.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
