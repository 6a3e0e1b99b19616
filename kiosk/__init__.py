"""Face Kiosk: offline face recognition for a reception desk and a time clock."""

import gc
import os

__version__ = "1.0.0"

# These libraries read their switches on import, so the switches are set before anything else can load.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# A failed stream would otherwise print its URL, password included.
os.environ["OPENCV_LOG_LEVEL"] = "SILENT"
os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"

# Collecting every 700 objects, the default, doubles the time of a large timesheet and stalls the window.
gc.set_threshold(50_000, 50, 100)
