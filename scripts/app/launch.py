"""The desktop app's entry point."""

import os
from pathlib import Path

from kiosk.cli import main

# The bundled OpenSSL looks for trusted certificates only where the building system kept them.
for certificates in ("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/cert.pem", "/etc/ssl/cert.pem"):
    if os.name == "posix" and Path(certificates).is_file():
        os.environ.setdefault("SSL_CERT_FILE", certificates)

main()
