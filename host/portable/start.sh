#!/bin/sh
case $0 in */*) runtime=${0%/*}/runtime ;; *) runtime=./runtime ;; esac
export SSL_CERT_FILE="${SSL_CERT_FILE:-$runtime/ssl/cacert.pem}" SSL_CERT_DIR="${SSL_CERT_DIR:-/etc/ssl/certs}"
exec "$runtime/bin/python@PYTHON@" -I -c 'from @MODULE@ import main; raise SystemExit(main())' "$@"
