from django.urls import path

from campaigns.views import campaigns, characters, home, invitations, members, profile

urlpatterns = [
    path("", home.home, name="home"),
    path("profile/", profile.profile, name="profile"),
    path("profile/arms/", profile.preview_arms, name="preview_arms"),
    path("campaigns/new/", campaigns.new_campaign, name="new_campaign"),
    path("c/<slug:slug>/", campaigns.campaign, name="campaign"),
    path("c/<slug:slug>/settings/", campaigns.edit_campaign, name="edit_campaign"),
    path("c/<slug:slug>/company/", members.company, name="company"),
    path("c/<slug:slug>/join/", members.join, name="join"),
    path("c/<slug:slug>/leave/", members.leave, name="leave"),
    path("members/<int:pk>/role/", members.change_role, name="change_role"),
    path("members/<int:pk>/remove/", members.remove, name="remove_member"),
    path("c/<slug:slug>/invitations/new/", invitations.new_invitation, name="new_invitation"),
    path("invitations/<int:pk>/revoke/", invitations.revoke, name="revoke_invitation"),
    path("invite/<slug:token>/", invitations.invitation, name="invitation"),
    path("c/<slug:slug>/characters/new/", characters.new_character, name="new_character"),
    path("characters/<int:pk>/", characters.character, name="character"),
    path("characters/<int:pk>/edit/", characters.edit_character, name="edit_character"),
    path("characters/<int:pk>/delete/", characters.delete_character, name="delete_character"),
    path("characters/<int:pk>/contacts/new/", characters.new_contact, name="new_contact"),
    path("contacts/<int:pk>/edit/", characters.edit_contact, name="edit_contact"),
    path("contacts/<int:pk>/delete/", characters.delete_contact, name="delete_contact"),
]
