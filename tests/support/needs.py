"""Tests that need a program which a user's machine may lack."""

import os
import shutil

import pytest


def skip_unless_ci(reason):
    """CI installs everything, so there a missing program is a failure."""
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def need_program(*names):
    """The path of the first of these programs that is installed."""
    for name in names:
        if path := shutil.which(name):
            return path
    return skip_unless_ci(f"{names[0]} is not installed")
