"""The product's settings, on a data folder of the test run's own."""

import atexit
import os
import shutil
import tempfile

os.environ["JUVER_HOME"] = tempfile.mkdtemp(prefix="juver-test-")
atexit.register(shutil.rmtree, os.environ["JUVER_HOME"], ignore_errors=True)
for name in ("JUVER_STORAGE", "JUVER_URL"):  # those of a real installation
    os.environ.pop(name, None)
for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):  # the workers have a core each
    os.environ.setdefault(name, "1")

from juver.settings import *  # noqa: E402, F403

WHITENOISE_AUTOREFRESH = True  # or each test client would list all static files
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

_database = DATABASES["default"]  # noqa: F405
if "sqlite" in _database["ENGINE"]:  # a file, so that threads lock and wait as they do in use
    _database["TEST"] = {"NAME": f"{os.environ['JUVER_HOME']}/test.sqlite3"}
    _database["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
