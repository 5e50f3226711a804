"""Turns the place where weights live (a package, a path, a URL, the hub) into a verified local file."""

import hashlib
import re
import string
from importlib.util import find_spec
from pathlib import Path

from zoo.errors import DownloadError, ZooError, require_extra
from zoo.files import write_atomically
from zoo.schema import WeightsSource

HUB_FILE = "model.safetensors"


def fetch_weights(source: WeightsSource, registry_folder: Path) -> Path:
    """The local file, downloaded if need be, once its checksum is verified."""
    if source.file.startswith("package://"):
        path = _packaged(source.file.removeprefix("package://"))
    elif source.file.startswith("hf://"):
        path = fetch_from_hub(source.file, source.sha256)
    elif source.file.startswith("https://"):
        path = _download(source)
    else:
        path = registry_folder / Path(source.file).expanduser()
    if checksum(path) != source.sha256:
        raise ZooError(f"{path} is damaged or was replaced: its SHA-256 is not the registry's. Get it again.")
    return path


def checksum(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise ZooError(f"Cannot read the weights {path}: {error.strerror}.") from None


def split_hub_address(address: str) -> tuple[str, str | None, str]:
    """The repository, revision and file of "hf://org/repo[@revision][/file]"."""
    parts = re.fullmatch(r"hf://([^/@]+/[^/@]+)(?:@([^/]+))?(?:/(.*))?", address)
    if not parts:
        raise ZooError(f"'{address}' is not a hub address: hf://org/repo[@revision][/file].")
    return parts[1], parts[2], parts[3] or HUB_FILE


def fetch_from_hub(address: str, sha256: str | None = None) -> Path:
    """Download a file of the hub. A cached copy with the checksum `sha256` is used without asking the hub."""
    require_extra("hub", f"Getting {address}", "huggingface_hub")
    from huggingface_hub import hf_hub_download, is_offline_mode, try_to_load_from_cache

    repository, revision, file = split_hub_address(address)
    try:
        cached = try_to_load_from_cache(repository, file, revision=revision)
        if isinstance(cached, str) and sha256 and checksum(Path(cached)) == sha256:
            return Path(cached)
        # The client trusts its cache, and would hand a damaged file back for ever.
        again = isinstance(cached, str) and bool(sha256) and not is_offline_mode()
        return Path(hf_hub_download(repository, file, revision=revision, force_download=again))
    except Exception as error:  # The client's errors share no base class.
        # The client reports a refusal as a lost connection, and keeps the true reason as its cause.
        reason = str(error.__cause__ or error).strip().partition("\n")[0].rstrip(".")
        raise DownloadError(f"Cannot get {address}: {reason}.") from None


def _packaged(location: str) -> Path:
    package, _, name = location.partition("/")
    spec = find_spec(package)
    if not spec or not spec.origin:
        raise ZooError(f"The weights {name} belong to the package {package}, which is not installed.")
    return Path(spec.origin).parent / name


def _download(source: WeightsSource) -> Path:
    from http.client import HTTPException
    from urllib.parse import quote
    from urllib.request import urlopen

    from platformdirs import user_cache_path

    path = user_cache_path("plugzoo") / "weights" / f"{source.sha256}.safetensors"
    if not (path.exists() and checksum(path) == source.sha256):
        try:
            # An address as a browser shows it may hold spaces or Chinese.
            with urlopen(quote(source.file, safe=string.punctuation), timeout=60) as response:
                content = response.read()
        except (OSError, HTTPException, ValueError) as error:
            raise DownloadError(f"Cannot download {source.file}: {error}") from None
        if hashlib.sha256(content).hexdigest() != source.sha256:
            raise ZooError(f"{source.file} is damaged or was replaced: its SHA-256 is not the registry's.")
        write_atomically(path, content)
    return path
