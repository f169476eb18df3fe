FROM python:3.12-slim

WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY server server
COPY domains domains
COPY documents documents
COPY examples examples
RUN python -m pip install --no-cache-dir --constraint constraints.txt .

# A new volume takes its owner from the folder that it covers.
RUN useradd --uid 10001 mockiverse && install -d -o mockiverse /data /data/traces
USER 10001
WORKDIR /data

ENV MOCKIVERSE_HOME=/data MOCKIVERSE_HOST=0.0.0.0 MOCKIVERSE_PORT=8000
EXPOSE 8000 8001
HEALTHCHECK --interval=10s --start-period=20s CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', os.environ['MOCKIVERSE_PORT'], timeout=5); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["mockiverse"]
CMD ["serve"]
