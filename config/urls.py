from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.templatetags.static import static
from django.urls import include, path
from django.views.generic import RedirectView
from django.views.i18n import set_language

from config.server.metrics import metrics

# The admin's own sign-in form has no rate limit.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "ib-lol talk"

urlpatterns = [
    path("account/", include("accounts.urls")),
    path("admin/balance/", include("matches.balance.urls")),
    path("admin/", admin.site.urls),
    path("favicon.ico", RedirectView.as_view(url=static("art/favicon.svg"))),
    path("language/", set_language, name="set_language"),
    path("metrics", metrics),
    path("", include("matches.urls")),
]
