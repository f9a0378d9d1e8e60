# Sourced by the launchers.

say() { printf 'foundgine: %s\n' "$*" >&2; }
fail() { say "$@"; exit 1; }

# Sets java_home if the folder is a Java 21 or newer that has the program.
has_program() {
  [[ -x $1/bin/$2 && -r $1/release ]] || return 1
  [[ $(<"$1/release") =~ JAVA_VERSION=\"([0-9]+) ]] && ((BASH_REMATCH[1] >= 21)) || return 1
  java_home=$1
}

# Sets java_home to a Java 21 or newer that has the program: java, or javac.
find_java() {
  local candidate
  has_program "${JAVA_HOME:-}" "$1" && return
  candidate=$(command -v java) && candidate=$(readlink -f "$candidate") &&
    has_program "${candidate%/bin/java}" "$1" && return
  for candidate in /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    {,~}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    ~/.sdkman/candidates/java/* ~/.jdks/* ~/.asdf/installs/java/* ~/.local/share/mise/installs/java/*; do
    has_program "$candidate" "$1" && return
  done
  fail "No JDK 21 or newer was found. Install one, or name it in JAVA_HOME."
}

# Java decodes arguments and file names by the locale, and the C locale knows only ASCII.
use_utf8() {
  [[ $OSTYPE == darwin* || $(locale charmap 2>/dev/null) == UTF-8 ]] || export LC_ALL=C.UTF-8
}
