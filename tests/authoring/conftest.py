import pytest

from tests.glossaries import write_files


@pytest.fixture
def bring(cli, make, tmp_path, folder):
    def bring(name, content, *options):
        write_files(tmp_path, {name: content})
        result = cli("import", tmp_path / name, folder, *options, on=None)
        return result, make() if result.exit_code == 0 else None

    return bring
