"""What the detector and the recogniser share: finding PaddlePaddle's two files and starting a runtime."""

import threading
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ClassVar, Literal, TypeVar

import yaml

import zoo
from zoo import Runner, WeightsSource, fetch_from_hub, fetch_weights, require_extra, split_hub_address
from zoo_ppocr.files import FOLDER_VARIABLE, GRAPH, SETTINGS, local_copy
from zoo_ppocr.graphs import adapt_graph
from zoo_ppocr.runtimes import OpenVinoRunner


class PartConfig(zoo.Config):
    #: "hf://org/repo[@revision]", and the SHA-256 of its graph.
    repository: str
    sha256: str
    #: Used instead of the hub: a copy of the repository, or a folder of such copies under their own names.
    folder: Path | None = None
    #: "auto" is OpenVINO where it is installed.
    runtime: Literal["auto", "onnxruntime", "openvino"] = "auto"


@dataclass(frozen=True)
class Loaded:
    #: From "images", RGB bytes as (1, height, width, 3), to logits.
    run: Runner
    #: The PostProcess section of the settings file. Every scalar in it is text.
    post_process: dict[str, Any]


PartConfigT = TypeVar("PartConfigT", bound=PartConfig)
_loading = threading.Lock()


class Part(zoo.Model[PartConfigT]):
    """Nothing is downloaded or opened before the first prediction."""

    colour = True
    #: Of pixels from 0 to 1, in the network's BGR order.
    mean: ClassVar[tuple[float, ...]]
    deviation: ClassVar[tuple[float, ...]]
    #: The graph's last operator, which is cut off, and the name of its post-processing.
    activation: ClassVar[str]
    post_process_name: ClassVar[str]
    _loaded: Loaded | None = None

    @property
    def backend(self) -> str:
        quickest = "openvino" if find_spec("openvino") else "onnxruntime"
        return quickest if self.config.runtime == "auto" else self.config.runtime

    def check_ready(self) -> None:
        _ = self.loaded

    @property
    def loaded(self) -> Loaded:
        with _loading:
            if self._loaded is None:
                require_extra("ppocr", self.name, "onnx", "huggingface_hub")
                graph, settings = self._files()
                post_process = self._post_process(settings)
                adapted = adapt_graph(graph, self.mean, self.deviation, self.activation)
                run = OpenVinoRunner(adapted) if self.backend == "openvino" else zoo.OnnxRunner(adapted)
                self._loaded = Loaded(run, post_process)
            return self._loaded

    def _files(self) -> tuple[Path, Path]:
        config = self.config
        repository = split_hub_address(config.repository)[0]
        name = repository.partition("/")[2]
        if folder := local_copy(config.repository, config.folder):
            if not (folder / GRAPH).is_file():
                advice = f"Get it: hf download {repository} --local-dir DIR."
                raise zoo.ZooError(f"{folder.parent} holds no {name}/{GRAPH}. {advice}")
            return folder / GRAPH, folder / SETTINGS
        try:
            source = WeightsSource(file=f"{config.repository}/{GRAPH}", sha256=config.sha256, licence="Apache-2.0")
            return fetch_weights(source, Path()), fetch_from_hub(f"{config.repository}/{SETTINGS}")
        except zoo.ZooError as error:
            raise type(error)(
                f"{error} Without the hub, copy {GRAPH} and {SETTINGS} of {repository} to DIR/{name}, "
                f"and use --set folder=DIR or {FOLDER_VARIABLE}=DIR."
            ) from None

    def _post_process(self, path: Path) -> dict[str, Any]:
        try:
            # The base loader keeps characters such as ~, = and 0 as text.
            settings = yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        except (OSError, yaml.YAMLError) as error:
            raise zoo.ZooError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
        section = settings.get("PostProcess") if isinstance(settings, dict) else None
        if not isinstance(section, dict) or section.get("name") != self.post_process_name:
            raise zoo.ZooError(f"{path} is not for {self.task_name}: its PostProcess is not {self.post_process_name}.")
        return section
