"""The public data set beside the repository, for the tests that run where it exists."""

import pytest

from tools.data import DATA

needs_real_data = pytest.mark.skipif(not DATA.is_dir(), reason="the public data set is not here")
