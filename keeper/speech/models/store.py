"""The model store: one folder a model, holding only files that match the manifest."""

import json
import shutil
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from keeper import places
from keeper.problem import Problem
from keeper.prose import listed
from keeper.speech.models.manifest import Model, ModelFile, megabytes, model_named

_UNPACKED = "model"


def installed(name: str) -> Path | None:
    """The model's folder, if all of it is there and sound."""
    model = model_named(name)
    checks = _Checks(_folder(model))
    if _lacking(model, checks) or not all(checks.unpacked(file) for file in _archives(model)):
        return None
    checks.save()
    return _folder(model) / _UNPACKED if _archives(model) else _folder(model)


def fetch(name: str) -> Path:
    """The model's folder, after downloading whatever is missing or damaged."""
    return installed(name) or fetch_all([name])[0]


def fetch_all(
    names: Iterable[str], recheck: bool = False, arrived: Callable[[str], None] = lambda name: None
) -> list[Path]:
    """State the whole download first. `recheck` reads every byte, even of files that look untouched."""
    from keeper.speech.models.progress import download_progress

    models = [model_named(name) for name in dict.fromkeys(names)]
    if recheck:
        for model in models:
            _Checks(_folder(model)).forget()
    wanted = {model.name: _still_to_come(model) for model in models if not installed(model.name)}
    _announce(wanted)
    with download_progress(sum(wanted.values())) as advance:
        for model in models:
            try:
                if model.name in wanted:
                    _install(model, advance)
            except OSError as error:
                raise Problem(
                    f"Cannot write to {_folder(model)}: {error.strerror}. Free some space, "
                    "or set KEEPER_MODELS to a folder you can write to."
                ) from error
            arrived(model.name)
    return [_folder(model) / _UNPACKED if _archives(model) else _folder(model) for model in models]


def state_of(model: Model) -> str:
    if installed(model.name):
        return "installed"
    folder = _folder(model)
    if any(folder.rglob("*.part")):
        return "partly fetched"
    return "damaged" if any((folder / file.name).exists() for file in model.files) else "not fetched"


def _folder(model: Model) -> Path:
    return places.models() / model.name


def _archives(model: Model) -> list[ModelFile]:
    return [file for file in model.files if file.name.endswith(".zip")]


def _lacking(model: Model, checks: "_Checks") -> list[ModelFile]:
    return [file for file in model.files if not checks.downloaded(file)]


def _still_to_come(model: Model) -> int:
    from keeper.speech.models.download import bytes_so_far

    folder = _folder(model)
    lacking = _lacking(model, _Checks(folder))
    return sum(max(0, file.size - bytes_so_far(folder / file.name)) for file in lacking)


def _announce(wanted: dict[str, int]) -> None:
    for name in wanted:
        if state_of(model_named(name)) == "damaged":
            print(f"The model {name} is damaged or incomplete, so keeper will mend it.", file=sys.stderr)
    if size := sum(wanted.values()):
        names = listed(list(wanted))
        print(f"Downloading {megabytes(size)} for {names}, once, into {places.models()}.", file=sys.stderr)


def _install(model: Model, advance: Callable[[int], None]) -> None:
    from filelock import FileLock

    folder = _folder(model)
    folder.mkdir(parents=True, exist_ok=True)
    # Two keepers at once must not both append to one partial file.
    with FileLock(folder / ".lock"):
        if (needed := _still_to_come(model)) > (free := shutil.disk_usage(folder).free):
            raise Problem(
                f"{model.name} needs {megabytes(needed)}, but {folder} has only {megabytes(free)} free. "
                "Free some space, or set KEEPER_MODELS to a folder on another disk."
            )
        checks = _Checks(folder)
        _download(model, checks, advance)
        for archive in _archives(model):
            _unpack(folder / archive.name, folder / _UNPACKED)


def _download(model: Model, checks: "_Checks", advance: Callable[[int], None]) -> None:
    from keeper.speech.models.download import DownloadFailed, download

    host = urlsplit(model.source).hostname
    try:
        for file in _lacking(model, checks):
            download(model.source + file.name, file, _folder(model) / file.name, advance)
            checks.vouch_for(file)
    except DownloadFailed as failure:
        raise Problem(
            f"Cannot download {model.name} from {host}: {failure}. {failure.cure}, then run "
            f"`keeper models get {model.name}`, which goes on where it stopped. "
            "Typed play (--typed) needs no model."
        ) from failure


def _members(archive: zipfile.ZipFile) -> Iterator[tuple[zipfile.ZipInfo, Path]]:
    """Each file and where it belongs, less the archive's own top folder."""
    for member in archive.infolist():
        parts = [part for part in member.filename.split("/")[1:] if part not in ("", "..")]
        if parts and not member.is_dir():
            yield member, Path(*parts)


def _unpack(path: Path, folder: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        for member, place in _members(archive):
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            (folder / place).write_bytes(archive.read(member))


class _Checks:
    """Which files are sound. Hashing a model takes seconds, so a file is read again only once it changes."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._record = folder / ".checked.json"
        self._passed: dict[str, str] = {}
        with suppress(OSError, ValueError, KeyError, TypeError):
            record = json.loads(self._record.read_bytes())
            if record["format"] == 1:
                self._passed = dict(record["files"])
        self._saved = dict(self._passed)

    def downloaded(self, file: ModelFile) -> bool:
        def digest(path: Path) -> str:
            from keeper.speech.models.download import sha256_of

            return sha256_of(path)

        return self._matches(Path(file.name), file.size, file.sha256, digest)

    def unpacked(self, file: ModelFile) -> bool:
        with zipfile.ZipFile(self._folder / file.name) as archive:
            return all(
                self._matches(_UNPACKED / place, member.file_size, str(member.CRC), _crc_of)
                for member, place in _members(archive)
            )

    def vouch_for(self, file: ModelFile) -> None:
        self._passed[file.name] = _stamp(self._folder / file.name, file.sha256)
        self.save()

    def save(self) -> None:
        if self._passed != self._saved:
            with suppress(OSError):  # a read-only store still works, and is hashed each time
                self._record.write_text(json.dumps({"format": 1, "files": self._passed}), encoding="utf-8")

    def forget(self) -> None:
        with suppress(OSError):
            self._record.unlink()

    def _matches(self, place: Path, size: int, expected: str, digest: Callable[[Path], str]) -> bool:
        path = self._folder / place
        try:
            if path.stat().st_size != size:
                return False
            stamp = _stamp(path, expected)
            if self._passed.get(place.as_posix()) != stamp and digest(path) != expected:
                return False
        except OSError:
            return False
        self._passed[place.as_posix()] = stamp
        return True


def _stamp(path: Path, digest: str) -> str:
    return f"{digest} {path.stat().st_mtime_ns}"


def _crc_of(path: Path) -> str:
    return str(zlib.crc32(path.read_bytes()))
