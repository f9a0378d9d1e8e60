# Untested: this file has never been built. See docs/install.md.
FROM maven:3-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN mvn -B --no-transfer-progress -Dquick -Dmaven.test.skip -pl distribution -am package \
 && mkdir /opt/foundgine \
 && tar -xzf distribution/target/foundgine-*.tar.gz -C /opt/foundgine --strip-components=1

FROM eclipse-temurin:25-jre
COPY --from=build /opt/foundgine /opt/foundgine
RUN useradd --system --create-home foundgine
USER foundgine
WORKDIR /model
EXPOSE 8080
ENTRYPOINT ["/opt/foundgine/bin/foundgine"]
CMD ["serve", "--model", "foundgine.yaml", "--host", "0.0.0.0"]
