# shellcheck shell=bash
# Points gyre_java and gyre_options at the distribution that holds the command gyre_self.

gyre_home=${gyre_self:?}
gyre_home=${gyre_home%/*/*}
if [[ $gyre_home == *:* ]]; then
  echo "gyre: Java cannot load from a folder with ':' in its path: $gyre_home" >&2
  exit 1
fi
# shellcheck source=bin/lib/jvm.sh
. "$gyre_home/libexec/jvm.sh"
gyre_java=$gyre_home/runtime/bin/java
gyre_set_options_with_jit "$gyre_home"
