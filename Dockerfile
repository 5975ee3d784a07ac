FROM python:3.11-slim AS game

COPY pyproject.toml README.md LICENSE /source/
COPY requirements /source/requirements
COPY src /source/src
COPY deploy/in-container /usr/local/bin/sheepshead
RUN python -m venv /opt/sheepshead \
    && /opt/sheepshead/bin/pip install --no-cache-dir -c /source/requirements/test.txt "/source[postgres]" \
    && rm -r /source \
    && chmod 755 /usr/local/bin/sheepshead \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /data sheepshead \
    && install -d -o sheepshead -g sheepshead -m 700 /data

# What a browser needs to play with no signal. Only this stage has Node.js.
FROM game AS runtime
RUN apt-get update \
    && apt-get install -y --no-install-recommends nodejs npm \
    && /opt/sheepshead/bin/sheepshead fetch-runtime --runtime /runtime \
    && chmod -R a+rX /runtime

FROM game
COPY --from=runtime /runtime /opt/sheepshead/runtime

# /data is not declared as a volume: Docker would mount a nameless one, which the next container does
# not get, and the server could not warn of that. No port is set, so that a platform's PORT counts.
ENV container=oci SHEEPSHEAD_HOST=0.0.0.0 SHEEPSHEAD_DATABASE=sqlite:////data/sheepshead.db SHEEPSHEAD_RUNTIME=/opt/sheepshead/runtime
EXPOSE 6120
HEALTHCHECK CMD python -c "import urllib.request as u; u.urlopen('http://127.0.0.1:${SHEEPSHEAD_PORT:-${PORT:-6120}}/healthz?backups=false', timeout=5)"
CMD ["sheepshead", "serve"]
