import pytest


@pytest.fixture
def write(tmp_path):
    """Write text or bytes to a named file, and return its path."""

    def write(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return str(tmp_path / name)

    return write
