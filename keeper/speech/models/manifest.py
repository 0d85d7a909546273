"""The list of models that keeper can fetch."""

import tomllib
from dataclasses import dataclass

from keeper import places
from keeper.problem import Problem

_FORMAT = 1


@dataclass(frozen=True)
class ModelFile:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Model:
    name: str
    about: str
    licence: str
    source: str  # a file's address is this followed by its name
    files: tuple[ModelFile, ...]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


def known_models() -> dict[str, Model]:
    try:
        manifest = tomllib.loads(places.MANIFEST.read_text(encoding="utf-8"))
        if manifest["format"] > _FORMAT:
            raise Problem(f"{places.MANIFEST} is for a newer keeper. Upgrade keeper.")
        return {
            name: Model(name, **{**entry, "files": tuple(ModelFile(**file) for file in entry["files"])})
            for name, entry in manifest["models"].items()
        }
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise Problem(f"The list of models, {places.MANIFEST}, is damaged. Install keeper again.") from error


def model_named(name: str) -> Model:
    models = known_models()
    if name not in models:
        raise Problem(f"There is no model {name[:40]!r}. Choose from {', '.join(models)}.")
    return models[name]


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB" if size >= 10e6 else f"{max(size / 1e6, 0.1):.1f} MB"
