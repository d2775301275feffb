# A base needs Python 3.11 or newer with its venv module, a POSIX shell and utilities, and root as its user.
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
WORKDIR /source
COPY requirements/serve.txt .
RUN python3 -m venv /opt/dealordice && /opt/dealordice/bin/pip install --no-cache-dir --requirement serve.txt
COPY pyproject.toml README.md ./
COPY migrations migrations
COPY service service
RUN /opt/dealordice/bin/pip install --no-cache-dir --no-deps . \
    && /opt/dealordice/bin/pip uninstall --yes pip setuptools \
    && find /opt/dealordice -type d -name tests -prune -exec rm -r {} +

FROM ${BASE}
COPY --from=build /opt/dealordice /opt/dealordice
# Bases differ in their command for adding a user, but not in these files.
RUN echo 'dealordice:x:10001:10001::/data:/bin/false' >> /etc/passwd \
    && echo 'dealordice:x:10001:' >> /etc/group \
    && mkdir -p /data && chown 10001:10001 /data
ENV PATH=/opt/dealordice/bin:$PATH \
    DEALORDICE_DATABASE_URL=sqlite:////data/dealordice.db \
    PORT=8000
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python3", "-c", "import http.client as h, os, sys; c = h.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); c.request('GET', '/readyz'); sys.exit(c.getresponse().status != 200)"]
# The shell is there to read $PORT; exec lets the server receive the stop signal itself.
CMD ["sh", "-c", "exec dealordice serve --host 0.0.0.0 --port \"$PORT\""]
