import email
import runpy
import tarfile

import overfit


def test_the_source_archive_has_the_metadata_that_its_format_requires(tmp_path):
    backend = runpy.run_path("tools/python/backend/overfit_backend.py")
    stem = f"overfit-{overfit.__version__}"
    with tarfile.open(tmp_path / backend["build_sdist"](str(tmp_path))) as archive:
        about = email.message_from_binary_file(archive.extractfile(f"{stem}/PKG-INFO"))
        assert f"{stem}/pyproject.toml" in archive.getnames()
    assert (about["Metadata-Version"], about["Version"]) == ("2.2", overfit.__version__)
