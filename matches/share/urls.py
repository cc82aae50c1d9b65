from django.urls import re_path

from matches.share import views

# A messenger's crawler sends no language and no cookie, so the address has the sharer's.
_MOMENT = r"^m/(?P<code>[-\w]{1,12})/share/(?P<language>ko|en)/(?P<left>blue|red)/(?P<turn>result|[0-9]{1,5})"

urlpatterns = [
    re_path(rf"{_MOMENT}/\Z", views.page, name="share"),
    re_path(rf"{_MOMENT}\.png\Z", views.picture, name="share_picture"),
]
