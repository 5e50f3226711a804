import pkgutil

from zoo.cli.options import Device
from zoo.cli.web_options import LOOPBACK, UPLOAD_MEGABYTES, Host, Port, UploadLimit
from zoo.errors import require_extra


def command(
    host: Host = LOOPBACK, port: Port = 7860, max_upload: UploadLimit = UPLOAD_MEGABYTES, device: Device = "auto"
) -> None:
    """Try every model in a browser."""
    require_extra("demo", "The demo", "gradio", "fastapi_offline")
    from zoo.serving.listening import listen, run
    from zoo.serving.model_cache import ModelCache

    with listen(host, port) as listener:
        cache = ModelCache(device)
        # By name, because the demo imports the core and never the reverse.
        run(pkgutil.resolve_name("zoo_demo.app:create_app")(cache, max_upload=max_upload), listener)
