# The CPU image. From the project's root: docker build -f docker/Dockerfile -t retold .
ARG MODEL=sentence-transformers/paraphrase-multilingual-mpnet-base-v2

FROM python:3.11-slim-bookworm AS wheel
WORKDIR /source
COPY pyproject.toml requirements.lock README.md LICENSE ./
COPY python python
COPY docker/*.py docker/
RUN pip wheel --no-cache-dir --no-deps --wheel-dir /wheel . \
    && python docker/runtime_requirements.py > /wheel/requirements.txt \
    && cp requirements.lock /wheel/

# torch is needed only here. The export takes about 6 GB of memory.
FROM wheel AS export
ARG MODEL
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
ENV RETOLD_MODEL_DIR=/models
# hadolint ignore=DL3013
RUN pip install --no-cache-dir --no-deps --constraint requirements.lock --index-url "$TORCH_INDEX" torch \
    && pip install --no-cache-dir --constraint requirements.lock /wheel/retold-*.whl \
    && retold model export --device cpu "$MODEL" \
    && python docker/export_for_any_cpu.py "$MODEL" \
    && chmod -R a+rX /models

FROM python:3.11-slim-bookworm
ARG MODEL
# Debian's packages, such as "tesseract-ocr-deu tesseract-ocr-hrv". English is always there.
ARG OCR_LANGUAGES=""
# Debian drops old versions of its packages, so pins would break the build.
# hadolint ignore=DL3008,SC2086
RUN apt-get update \
    && apt-get install -y --no-install-recommends tesseract-ocr fonts-noto-core fonts-noto-cjk $OCR_LANGUAGES \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 --no-log-init retold \
    && install -d -o retold -m 700 /data
RUN --mount=from=wheel,source=/wheel,target=/wheel \
    pip install --no-cache-dir --constraint /wheel/requirements.lock --requirement /wheel/requirements.txt \
    && pip install --no-cache-dir --no-deps /wheel/retold-*.whl
COPY --from=export /models /models
ENV RETOLD_DATA_DIR=/data RETOLD_HOST=0.0.0.0 RETOLD_MODEL=$MODEL RETOLD_MODEL_DIR=/models RETOLD_DEVICE=cpu \
    HOME=/tmp NUMBA_CACHE_DIR=/tmp/numba
USER 10001
VOLUME /data
EXPOSE 8600
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8600/health')"]
ENTRYPOINT ["retold"]
CMD ["serve"]
