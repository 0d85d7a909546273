"""An offline voice host for table memory games."""

import os

# onnxruntime reports on its use unless this is set before it is imported, in every process.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
