FROM rust:1.95-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/src/target \
    cargo build --release --locked --package adjutant \
    && cp target/release/adjutant /usr/local/bin/ \
    && scripts/licences notices > NOTICES \
    && cp "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html" rust-library.html

# This image holds no PostgreSQL: give it DATABASE_URL.
FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home adjutant \
    && install -d -o adjutant -m 700 /data
ENV ADJUTANT_DATA_DIR=/data
COPY --from=build /usr/local/bin/adjutant /usr/local/bin/
COPY --from=build /src/LICENSE /src/NOTICES /src/rust-library.html /usr/local/share/doc/adjutant/
USER 10001
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["curl", "--fail", "--silent", "--output", "/dev/null", "http://127.0.0.1:8080/health"]
ENTRYPOINT ["adjutant"]
CMD ["serve", "--bind", "0.0.0.0:8080"]
