"""Settings, read from the environment variables that docs/hosting.md lists."""

import os
from pathlib import Path
from typing import Any

from csp.constants import NONE, SELF
from django.utils.crypto import salted_hmac

from config import environment
from config.secret_key import stored_secret_key
from config.static_version import static_version

_YEAR = 365 * 24 * 60 * 60

# A wheel carries templates, static files and translations inside this package.
_bundled = Path(__file__).resolve().parent / "bundled"
ASSETS_DIR = _bundled if _bundled.is_dir() else _bundled.parent.parent

DATA_DIR = environment.data_folder()

DEBUG = environment.switch("IBLOL_DEBUG")
PUZZLES_ON_DEMAND = environment.switch("IBLOL_PUZZLES_ON_DEMAND")
SECRET_KEY = os.environ.get("SECRET_KEY") or stored_secret_key(DATA_DIR / "secret_key")

INSTALLED_APPS = [
    "config",
    "accounts",
    "matches",
    "matches.api",
    "matches.balance",
    "matches.challenges",
    "matches.chat",
    "matches.climb",
    "matches.friends",
    "matches.lobby",
    "matches.party",
    "matches.reports",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",  # With no provider too, so that every site has the same tables.
    "django_htmx",
    "daphne",
    "template_partials",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "config.unavailable.UnavailableMiddleware",
    "config.once.OnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "config.wrong_method.WrongMethodMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "config.context.origin",
            ],
        },
    },
]
FORM_RENDERER = "matches.widgets.Renderer"

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any] = environment.database() or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "db.sqlite3",
}
if _database["ENGINE"] == "django.db.backends.sqlite3":
    _database["OPTIONS"] = {
        # Without fullfsync, macOS leaves a commit in the drive's cache.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
    # Tests of races need real locking, which an in-memory database lacks.
    _database["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
else:
    # One thread does a process's database work, and must not wait for ever on a machine that has vanished:
    # the database's, or that of another process which held a lock.
    _database["OPTIONS"] = {
        "connect_timeout": 5,
        "tcp_user_timeout": 10_000,
        "options": "-c idle_in_transaction_session_timeout=20s",
    } | _database.get("OPTIONS", {})
# Every thread keeps its connection; config/server/handler.py bounds their number.
DATABASES = {"default": _database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}

CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
# Rate limits live in the cache, and the default of 300 entries would forget them.
_local_cache_options = {"MAX_ENTRIES": 50_000}
REDIS_URL = environment.text("REDIS_URL")
if _redis := environment.redis():
    # Sites may share a Redis, which publishes across its numbered databases. A copy restored from a backup
    # has the same key. Hosts are left out, because each machine of one site may call them differently.
    _site = salted_hmac("redis", f"{_redis['db']} {_database['NAME']}", SECRET_KEY, algorithm="sha256")
    _prefix = f"iblol-{_site.hexdigest()[:16]}"
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": _prefix},
        },
    }
    CACHES = {
        "default": {
            "BACKEND": "config.server.cache.RedisOrLocalCache",
            "LOCATION": [REDIS_URL],  # Django would split a text at a password's comma.
            "KEY_PREFIX": _prefix,
            "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
            "LOCAL_OPTIONS": _local_cache_options,
        },
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": _local_cache_options,
        },
    }
# For config/once.py. Apart in memory, so that a flood of forms pushes out no rate limit.
CACHES["answers"] = CACHES["default"] | (
    {} if REDIS_URL else {"LOCATION": "answers", "OPTIONS": {"MAX_ENTRIES": 2000}}
)
# For `{% cache %}`: the parts of pages that are the same for everybody who reads the same language.
CACHES["template_fragments"] = {
    "BACKEND": f"django.core.cache.backends.{'dummy.DummyCache' if DEBUG else 'locmem.LocMemCache'}",
    "LOCATION": "template_fragments",
}

# Static files

STATICFILES_DIRS = [ASSETS_DIR / "static"]
_static_version = static_version(ASSETS_DIR / "static")
STATIC_URL = f"/static/{_static_version}/"
STATIC_ROOT = DATA_DIR / "static" / _static_version
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"},
}
STATIC_MAX_AGE = 0 if DEBUG else _YEAR

# Security

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.host_names("ALLOWED_HOSTS")]
CSRF_TRUSTED_ORIGINS = environment.origins("CSRF_TRUSTED_ORIGINS")
_https = environment.switch("IBLOL_HTTPS")
# The server itself has no TLS, so https means that there is a proxy.
ALLAUTH_TRUSTED_PROXY_COUNT = environment.whole_number("IBLOL_PROXY_COUNT", 1 if _https else 0)
if _https:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^metrics$"]  # Each process is scraped directly.
    # A browser cannot be told to forget these, so they are the owner's decision.
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = environment.switch("IBLOL_HSTS_SUBDOMAINS")
    SECURE_HSTS_SECONDS = _YEAR if SECURE_HSTS_PRELOAD else _YEAR // 12
else:
    # Browsers ignore this header over plain http, and log an error about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None
METRICS_TOKEN = environment.text("IBLOL_METRICS_TOKEN")
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    },
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# A guest's session is their only key to their matches.
SESSION_COOKIE_AGE = _YEAR
SESSION_ENGINE = "accounts.sessions"

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignUpForm",
    "login": "accounts.forms.SignInForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "reset_password": "accounts.forms.RequestResetForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# Guests are signed in too, and must reach these pages; accounts/views.py turns members away.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
# An address only receives reset links. Nobody can claim another's, or learn that it is in use.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[ib-lol talk] "

SOCIALACCOUNT_PROVIDERS = {
    provider: {"APP": keys, "OAUTH_PKCE_ENABLED": provider == "google"}
    for provider in ("kakao", "google", "discord")
    if (keys := environment.provider_keys(provider))
}
SOCIALACCOUNT_REQUESTS_TIMEOUT = 5

globals().update(_mail := environment.mail())
MAIL_IS_CONFIGURED = bool(_mail)
DEFAULT_FROM_EMAIL = environment.sender("DEFAULT_FROM_EMAIL", "ib-lol talk <noreply@localhost>")
EMAIL_TIMEOUT = 10

# Limits by address leave room for an internet café; those by nickname, e-mail or user stop the guessing.
RATE_LIMIT_SCALE = max(1, environment.whole_number("IBLOL_RATE_LIMIT_SCALE", 1))
ACCOUNT_RATE_LIMITS = {
    "signup": f"{200 * RATE_LIMIT_SCALE}/m/ip,{1000 * RATE_LIMIT_SCALE}/h/ip",
    "login": f"{300 * RATE_LIMIT_SCALE}/m/ip",
    "login_failed": f"{150 * RATE_LIMIT_SCALE}/m/ip,{10 * RATE_LIMIT_SCALE}/5m/key",
    "reset_password": f"{100 * RATE_LIMIT_SCALE}/h/ip,{5 * RATE_LIMIT_SCALE}/h/key",
}

# Language

LANGUAGE_CODE = "ko"
LANGUAGES = [("ko", "한국어"), ("en", "English")]
LANGUAGE_COOKIE_AGE = _YEAR
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [ASSETS_DIR / "locale"]
TIME_ZONE = "Asia/Seoul"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "config.server.logs.Formatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": environment.log_level()},
    # Django's own handlers print only when DEBUG is on.
    "loggers": {"django": {"handlers": [], "level": "NOTSET"}},
}
