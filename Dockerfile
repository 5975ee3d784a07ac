FROM python:3.11-slim

COPY pyproject.toml README.md LICENSE /source/
COPY requirements /source/requirements
COPY src /source/src
RUN pip install --no-cache-dir -c /source/requirements/test.txt "/source[postgres]" \
    && rm -r /source \
    && useradd --system --uid 10001 sheepshead \
    && install -d -o sheepshead -m 700 /data

USER sheepshead
VOLUME /data
ENV SHEEPSHEAD_HOST=0.0.0.0 SHEEPSHEAD_PORT=6120 SHEEPSHEAD_DATABASE=sqlite:////data/sheepshead.db
EXPOSE 6120
HEALTHCHECK CMD python -c "import urllib.request as u; u.urlopen('http://127.0.0.1:$SHEEPSHEAD_PORT/healthz', timeout=5)"
CMD ["sheepshead", "serve"]
