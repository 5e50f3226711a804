"""Turns the place where weights live (a package, a path, a URL, the hub) into a verified local file."""

import hashlib
import re
import string
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from zoo.errors import DownloadError, ZooError, require_extra
from zoo.files import write_atomically
from zoo.schema import WeightsSource

HUB_FILE = "model.safetensors"


def fetch_weights(source: WeightsSource, registry_folder: Path) -> Path:
    """The local file, downloaded if need be, once its checksum is verified."""
    if source.file.startswith("hf://"):
        path = fetch_from_hub(source.file, source.sha256)
    elif source.file.startswith("https://"):
        path = _download(source)
    else:
        path = _local_path(source.file, source.sha256, registry_folder)
    if checksum(path) != source.sha256:
        raise ZooError(f"{path} is damaged or was replaced: its SHA-256 is not the registry's. Get it again.")
    return path


def is_remote(address: str) -> bool:
    return address.startswith(("hf://", "https://"))


def find_file(address: str, sha256: str, registry_folder: Path) -> Path | None:
    """The file, if it is on this machine. It is not verified, and no host is asked."""
    with suppress(ZooError, OSError, ValueError):
        path = _in_hub_cache(address) if address.startswith("hf://") else _local_path(address, sha256, registry_folder)
        if path and path.is_file():
            return path
    return None


def _local_path(address: str, sha256: str, registry_folder: Path) -> Path:
    if address.startswith("package://"):
        return _packaged(address.removeprefix("package://"))
    if address.startswith("https://"):
        from platformdirs import user_cache_path

        return user_cache_path("plugzoo") / "weights" / f"{sha256}.safetensors"
    return registry_folder / Path(address).expanduser()


def _in_hub_cache(address: str) -> Path | None:
    if not find_spec("huggingface_hub"):
        return None
    from huggingface_hub import constants

    repository, revision, file = split_hub_address(address)
    # The rest of the client is slow to import, and most who list the models have downloaded none.
    if not Path(constants.HF_HUB_CACHE, f"models--{repository.replace('/', '--')}").is_dir():
        return None
    from huggingface_hub import try_to_load_from_cache

    cached = try_to_load_from_cache(repository, file, revision=revision)
    return Path(cached) if isinstance(cached, str) else None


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
    from huggingface_hub import hf_hub_download, is_offline_mode

    repository, revision, file = split_hub_address(address)
    try:
        cached = _in_hub_cache(address)
        if cached and sha256 and checksum(cached) == sha256:
            return cached
        # The client trusts its cache, and would hand a damaged file back for ever.
        again = bool(cached and sha256) and not is_offline_mode()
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

    path = _local_path(source.file, source.sha256, Path())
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
