from django.urls import path, re_path

from matches.party import actions, views

_ACTIONS = {
    "join": actions.join,
    "name": actions.rename,
    "options": actions.configure,
    "begin": actions.begin,
    "leave": actions.leave,
    "remove": actions.remove,
    "hand-over": actions.hand_over,
    "take-over": actions.take_over,
    "settle": actions.settle,
    "finish": actions.finish,
    "cancel": actions.cancel,
    "predict": actions.predict,
}

urlpatterns = [
    path("play/party/", actions.create, name="create_party"),
    path("p/<slug:code>/", views.page, name="party"),
    path("p/<slug:code>/report/", views.report_title, name="report_title"),
    path("p/<slug:code>/menu/", views.menu_sheet, name="party_menu"),
    path("p/<slug:code>/member/<int:member_id>/", views.member_sheet, name="party_member"),
    path("p/<slug:code>/pairing/<int:pairing_id>/", views.pairing_sheet, name="party_pairing"),
    path("p/<slug:code>/prediction/<slug:match_code>/", views.prediction_sheet, name="party_prediction"),
    # A messenger's crawler sends no cookie, so the address has the language.
    re_path(
        r"^p/(?P<code>[-\w]{1,12})/winner-(?P<language>ko|en)\.png\Z", views.picture, name="party_picture"
    ),
    *(path(f"p/<slug:code>/{part}/", view, name=f"party_{view.__name__}") for part, view in _ACTIONS.items()),
]
