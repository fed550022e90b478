# Build from the repository's root: docker build -f docs/hosting/Dockerfile .
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/tourney uv sync --no-dev --extra hosted --no-editable --compile-bytecode

FROM python:3.11-slim
RUN useradd --create-home tourney
COPY --from=build /opt/tourney /opt/tourney
ENV PATH="/opt/tourney/bin:$PATH"
USER tourney
WORKDIR /home/tourney
EXPOSE 8118
HEALTHCHECK --interval=10s --start-period=60s \
  CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8118/healthz')"]
CMD ["tourney", "--no-browser"]
