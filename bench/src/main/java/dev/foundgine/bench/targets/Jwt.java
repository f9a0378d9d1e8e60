package dev.foundgine.bench.targets;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.foundgine.bench.harness.Dataset;
import dev.foundgine.bench.harness.Door;
import dev.foundgine.bench.harness.Door.Kind;
import dev.foundgine.bench.harness.Side;
import dev.foundgine.bench.harness.Tenant;
import dev.foundgine.bench.harness.Workspace;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The point read from 100 callers who each hold an RS256 token, beside a static token. */
record Jwt(Rig rig) {
  private static final String ISSUER = "https://login.example.com";
  private static final String AUDIENCE = "foundgine";
  private static final int CALLERS = 100;

  List<Line> run() throws Exception {
    var key = new RSAKeyGenerator(2048).keyID("bench").generate();
    Files.writeString(
        Workspace.WORK.resolve("jwks.json"), new JWKSet(key.toPublicJWK()).toString());
    var model = Workspace.yaml(Dataset.SHOP_MODEL);
    model
        .withObject("/auth/jwt")
        .put("issuer", ISSUER)
        .put("audience", AUDIENCE)
        .put("jwks", "jwks.json");
    var shop = rig.shop().withModel(Workspace.saveModel("jwt", model));
    var door = new Door(Kind.FOUNDGINE_MCP, rig.foundgine("jwt", shop));

    var read = Peers.read("point");
    var tenant = shop.tenant();
    var callers = new Tenant[CALLERS];
    for (int caller = 0; caller < CALLERS; caller++) {
      callers[caller] = tenant.holding(sign(key, "user-" + caller, tenant.name()));
    }
    Rig.compare(read, callers[0], List.of(rig.shopToolbox(), door));
    var sides =
        List.of(Side.of(door, read, callers), Side.of(door, read, tenant).titled("a static token"));
    // Both kinds of token warm the server, or its code would be compiled for one of them.
    var mixed =
        Stream.of(callers).flatMap(caller -> Stream.of(caller, tenant)).toArray(Tenant[]::new);
    rig.race().warmUp(Side.of(door, read, mixed), rig.schedule().warmUp());
    var standings = rig.race().run(rig.schedule().finer(), sides);
    return List.of(
        Line.toBase(
            "point read, JWT", standings.get(0), standings.get(1), Target.atLeast(0.9, "×")));
  }

  private static String sign(RSAKey key, String subject, String tenant) throws JOSEException {
    var claims =
        new JWTClaimsSet.Builder()
            .issuer(ISSUER)
            .audience(AUDIENCE)
            .subject(subject)
            .claim("exp", Instant.now().plus(Duration.ofDays(1)).getEpochSecond())
            .claim("role", "analyst")
            .claim("tenant", tenant);
    var token =
        new SignedJWT(
            new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(key.getKeyID()).build(),
            claims.build());
    token.sign(new RSASSASigner(key));
    return token.serialize();
  }
}
