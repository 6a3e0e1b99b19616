"""Loads a network into ONNX Runtime."""

from kiosk.process import telemetry_off

with telemetry_off():
    import onnxruntime


def open_network(content: bytes) -> onnxruntime.InferenceSession:
    """Each call runs on one thread. The networks are small, so running several photos at once is faster."""
    onnxruntime.disable_telemetry_events()  # on Windows the environment variable alone does not stop them
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])
