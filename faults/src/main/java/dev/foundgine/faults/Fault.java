package dev.foundgine.faults;

import java.util.Locale;

/** The kinds of fault. Each is over, for the server to recover from, when its injection returns. */
enum Fault {
  CRASH_POSTGRES(Injector::crashPostgres),
  RESTART_POSTGRES(Injector::restartPostgres),
  KILL_SERVER(Injector::killServer),
  TERMINATE_SERVER(Injector::terminateServer),
  CUT_CONNECTIONS(Injector::cutConnections),
  STALL_CONNECTIONS(Injector::stallConnections),
  LOSE_CONNECTIONS(Injector::loseConnections),
  REFUSE_CONNECTIONS(Injector::refuseConnections),
  EXHAUST_POOL(Injector::exhaustPool),
  HOLD_LOCK(Injector::holdLock),
  ALTER_TABLE(Injector::alterTable),
  HANG_UP(Injector::hangUp);

  interface Injection {
    void run(Injector injector) throws Exception;
  }

  @SuppressWarnings("ImmutableEnumChecker") // Method references hold nothing.
  final Injection injection;

  Fault(Injection injection) {
    this.injection = injection;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
