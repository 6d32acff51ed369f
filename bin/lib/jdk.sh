# shellcheck shell=bash
# Finds the tools that build Gyre. Sourced by the other scripts.

is_jdk_25() {
  [[ -x $1/bin/javac ]] && grep -qs '^JAVA_VERSION="25[."+-]' "$1/release"
}

# Prints the home of a JDK 25: JAVA_HOME, the one on PATH, or one in a usual place.
find_jdk() {
  local home javac on_path=
  if javac=$(command -v javac); then
    javac=$(readlink -f "$javac")
    on_path=${javac%/bin/javac}
  fi
  for home in "${JAVA_HOME-}" "$on_path" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* \
    /opt/*jdk* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    ~/Library/Java/JavaVirtualMachines/*/Contents/Home ~/.sdkman/candidates/java/* ~/.jdks/*; do
    if is_jdk_25 "$home"; then
      (cd -P -- "$home" && pwd)
      return
    fi
  done
  return 1
}

# Exports JAVA_HOME and the options for Maven, or exits and says what to install.
require_jdk_and_maven() {
  if ! JAVA_HOME=$(find_jdk); then
    cat >&2 <<'TEXT'
gyre: found no JDK 25. Install one, and set JAVA_HOME if it is in an unusual place:
  Debian 13, Ubuntu:  sudo apt install openjdk-25-jdk-headless
  macOS:              brew install --cask temurin@25
  elsewhere:          https://adoptium.net
TEXT
    exit 1
  fi
  if ! command -v mvn >/dev/null; then
    echo "gyre: found no Maven. Install it: sudo apt install maven, or brew install maven" >&2
    exit 1
  fi
  # Maven 3's own libraries would otherwise draw warnings from this JDK.
  MAVEN_OPTS="--sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED ${MAVEN_OPTS-}"
  # A build is over before the optimising compiler has repaid its CPU time.
  MAVEN_OPTS="-XX:TieredStopAtLevel=1 $MAVEN_OPTS"
  export JAVA_HOME MAVEN_OPTS
}
