"""An engine for OCRmyPDF: `ocrmypdf --plugin zoo_ocrmypdf scan.pdf searchable.pdf`. These are its hooks."""

from argparse import ArgumentParser

from ocrmypdf import BadArgsError, OcrOptions, hookimpl
from ocrmypdf.builtin_plugins import tesseract_ocr
from ocrmypdf.imageops import calculate_downsample, downsample_image
from PIL import Image
from pluggy import PluginManager

from zoo import ZooError
from zoo.images import MAX_PIXELS
from zoo_ocrmypdf.engine import DEFAULT_MODEL, ZooEngine, model_for

#: OCRmyPDF's core reads Tesseract's options, and programs such as paperless-ngx pass them.
register_options = tesseract_ocr.register_options


@hookimpl
def initialize(plugin_manager: PluginManager) -> None:
    """Tesseract's plugin would insist on its program."""
    plugin_manager.set_blocked(tesseract_ocr.__name__)


@hookimpl
def add_options(parser: ArgumentParser) -> None:
    tesseract_ocr.add_options(parser)  # type: ignore[no-untyped-call]
    parser.add_argument_group("plugzoo").add_argument(
        "--zoo-model", default=DEFAULT_MODEL, metavar="MODEL", help="A model of pages: a name, a file or a run folder."
    )


@hookimpl
def check_options(options: OcrOptions) -> None:
    if options.ocr_engine == "tesseract":
        raise BadArgsError("zoo_ocrmypdf replaces Tesseract. To use Tesseract, leave out the plugin.")
    if options.ocr_engine == "none":
        return
    try:
        model_for(options)
    except ZooError as error:
        raise BadArgsError(str(error)) from None
    if options.pdf_renderer == "auto":  # Our own text layer follows lines at any angle, and needs no system fonts.
        options.pdf_renderer = "sandwich"


@hookimpl
def filter_ocr_image(image: Image.Image) -> Image.Image:
    return downsample_image(image, calculate_downsample(image, max_pixels=MAX_PIXELS))


@hookimpl
def get_ocr_engine(options: OcrOptions | None) -> ZooEngine | None:
    return None if options and options.ocr_engine == "none" else ZooEngine()
