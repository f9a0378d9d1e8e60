package dev.foundgine.bench.harness;

/**
 * Who asks, and which keys are theirs.
 *
 * @param scale multiplies a workload's count of keys
 */
public record Tenant(String name, String token, int firstKey, int step, double scale) {

  /** In the shop, a row's tenant is its id modulo 10. */
  public static Tenant ofShop(double scale) {
    return new Tenant("t3", Door.TOKEN, 3, 10, scale);
  }

  public Tenant holding(String otherToken) {
    return new Tenant(name, otherToken, firstKey, step, scale);
  }

  public int key(int index) {
    return firstKey + index * step;
  }
}
