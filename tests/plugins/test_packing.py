import re
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).parents[2]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    """Each as its host unpacks it."""
    out = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, ROOT / "plugin_client/pack.py", out], check=True, capture_output=True)
    assert sorted(path.name for path in out.iterdir()) == ["plagiarism_retold.zip", "retold-ojs.tar.gz"]
    with zipfile.ZipFile(out / "plagiarism_retold.zip") as archive:
        archive.extractall(out / "moodle")
    extract = "(new PharData($argv[1]))->extractTo($argv[2]);"
    subprocess.run(["php", "-r", extract, out / "retold-ojs.tar.gz", out / "ojs"], check=True)
    return out


@pytest.mark.parametrize("host", ["moodle", "ojs"])
def test_an_archive_is_one_folder_with_the_plugin_and_a_client_that_loads(unpacked, host):
    assert [path.name for path in (unpacked / host).iterdir()] == ["retold"]
    plugin = unpacked / host / "retold"
    assert contents(ROOT / f"{host}_plugin").items() <= contents(plugin).items()
    assert contents(plugin / "client/src") == contents(ROOT / "plugin_client/src")
    load = r"require $argv[1]; echo Retold\Client\Settings::defaults()['method'];"
    assert subprocess.check_output(["php", "-n", "-r", load, plugin / "client/autoload.php"]) == b"passages"


def test_moodles_code_checker_is_told_that_the_client_is_a_library(unpacked):
    libraries = ElementTree.parse(unpacked / "moodle/retold/thirdpartylibs.xml")
    assert [location.text for location in libraries.iter("location")] == ["client"]


def test_every_string_that_the_ojs_plugin_names_is_in_its_locale_file():
    files = {name: data.decode() for name, data in contents(ROOT / "ojs_plugin").items()}
    known = set(re.findall(r'msgid "plugins\.generic\.retold\.(.+)"', files["locale/en/locale.po"]))
    named = {key for text in files.values() for key in re.findall(r"(?:Words::get|say)\('([\w.]+)'[,)]", text)}
    assert len(named) > 30
    assert named <= known
