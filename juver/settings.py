"""Django's settings. Each is safe when nothing is set in the environment."""

import os
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from juver import environment
from juver.home import data_folder, secret_key
from juver.links import document_url

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
HOME = data_folder()
TEMPORARY = HOME / "temporary"

DEBUG = False
SECRET_KEY = os.environ.get("JUVER_SECRET") or secret_key(HOME)
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
ROOT_URLCONF = "juver.urls"

if PUBLIC_URL := environment.public_url():
    ALLOWED_HOSTS = [str(urlsplit(PUBLIC_URL).hostname)]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# The lowest layer first, as that is the order in which they receive events.
INSTALLED_APPS = [
    "corpus",
    "corpus.statutes",
    "corpus.passages",
    "corpus.deviations",
    "chains",
    "chains.training",
    "chains.records",
    "chains.suggestions",
    "chains.search",
    "chains.export",
    "juver",
    "juver.api",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "django_q",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "juver.middleware.PrivacyMiddleware",
    "juver.middleware.write_priority_middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "juver.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "juver.middleware.RefusalMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "corpus.templatetags.components",
            ],
        },
    }
]

DATABASES = {"default": environment.database(HOME)}
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
ABSOLUTE_URL_OVERRIDES = {"corpus.document": document_url}

STORAGE_PLACE = os.environ.get("JUVER_STORAGE", "").rstrip("/") or str(HOME)
STORAGES = {
    "default": environment.file_storage(STORAGE_PLACE),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 50 * 2**20  # a pasted contract is a form field

STATIC_URL = "/static/"
# The API's page takes its files from django-ninja. As an installed app, that would slow every command.
STATICFILES_DIRS = [ASSETS / "static", str(distribution("django-ninja").locate_file("ninja/static"))]
WHITENOISE_USE_FINDERS = True

Q_CLUSTER = {
    "name": "juver",
    "orm": "default",
    "workers": 1,
    # A short lease hands a dead or busy cluster's jobs to another. The runner ignores repeats,
    # and sets each job's real time limit.
    "retry": 2,
    "timeout": 2,
    "ack_failures": True,
    "save_limit": -1,
    "scheduler": False,
    "recycle": 0,
    "daemonize_workers": False,
    "log_level": "WARNING",
    "ALT_CLUSTERS": {"quick": {}, "slow": {}},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {"()": "juver.logs.DiscreetFormatter", "fmt": "%(asctime)s %(name)s: %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django-q": {"handlers": ["console"], "propagate": False},
        # Their warnings quote addresses, which may hold a search, and parts of damaged files.
        **{name: {"level": "ERROR"} for name in ("django.request", "waitress.queue", "pdfminer")},
    },
}

AUTH_USER_MODEL = "corpus.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
CSRF_FAILURE_VIEW = "juver.errors.stale_form"
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = "home"

LANGUAGE_CODE = "en"
LANGUAGES = [("de", "Deutsch"), ("en", "English")]
LOCALE_PATHS = [PACKAGE / "locale"]
FORMAT_MODULE_PATH = "juver.formats"
TIME_ZONE = "Europe/Berlin"
