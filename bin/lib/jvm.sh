# shellcheck shell=bash
# How Gyre's JVM is set up and started, from a checkout's build or from a distribution.
# Every name starts with gyre_, so that none overwrites a variable of the program's environment.

gyre_main=dev.gyre.cli.Main

# Sets gyre_options for the folder $1, which holds lib, engine and jvm.
gyre_set_options() {
  gyre_files=$1/jvm
  gyre_options=("@$gyre_files/java.options" "-Dpolyglot.engine.userResourceCache=$1/engine")
  if [[ $OSTYPE == linux* ]]; then
    gyre_options+=(-XX:+UseTransparentHugePages)
  fi
}

# The same, with the JIT in $1/compiler.
gyre_set_options_with_jit() {
  gyre_set_options "$1"
  gyre_options+=(-cp "$1/lib/*" "${2:---module-path}" "$1/compiler" --add-modules jdk.graal.compiler)
}

# Runs the training program on $gyre_java, and saves what it loaded as the AOT cache $1. It leaves files in
# the working directory. In two steps: the JVM's one-step form hands options on in a way that breaks at spaces.
gyre_record_aot_cache() {
  local java=("${gyre_java:?}" "${gyre_options[@]}" -XX:AOTConfiguration=record)
  "${java[@]}" "@$gyre_files/training.options" "$gyre_main" -p 'require(process.argv[1])' "$gyre_files/training.js" ||
    echo "A part of the training program failed."
  "${java[@]}" -XX:AOTMode=create "-XX:AOTCache=$1"
}

gyre_set_priorities() {
  local stat
  { read -r stat </proc/self/stat; } 2>/dev/null || return 0
  # After the command's name, niceness is the 17th field.
  [[ ${stat##*) } =~ ^([^ ]+ ){16}0\  ]] || return 0
  gyre_options+=("@$gyre_files/priorities.options")
}

# A standard descriptor that is closed would go to the first file that the JVM opens.
gyre_open_standard_streams() {
  { true 9>&2; } || exec 2<>/dev/null
  { true 9>&1; } 2>/dev/null || exec 1<>/dev/null
  { true 9<&0; } 2>/dev/null || exec 0<>/dev/null
}

# Obeys --max-old-space-size, in NODE_OPTIONS or among the options that the arguments start with.
# The engine's objects are about twice the size of V8's, and it needs room of its own.
gyre_set_heap() {
  local gyre_word gyre_last='' gyre_size='' gyre_inherited gyre_name='^--max[-_]old[-_]space[-_]size'
  IFS=$' \t\n' read -r -d '' -a gyre_inherited <<<"${NODE_OPTIONS-}"
  local gyre_left=${#gyre_inherited[@]}
  local gyre_valued='^(-[rCep]|--(eval|print|require|import|conditions|env-file|env-file-if-exists|disable-warning))$'
  for gyre_word in "${gyre_inherited[@]}" "$@"; do
    gyre_left=$((gyre_left - 1))
    [[ $gyre_last =~ $gyre_name$ ]] && gyre_word=$gyre_last=$gyre_word
    if [[ $gyre_word =~ $gyre_name=([0-9]{1,9})$ ]]; then
      gyre_size=${BASH_REMATCH[1]}
    elif ((gyre_left < 0)) && [[ $gyre_word == -- || ($gyre_word != -* && ! $gyre_last =~ $gyre_valued) ]]; then
      break
    fi
    gyre_last=$gyre_word
  done
  [[ -z $gyre_size ]] || gyre_options+=("-Dgyre.launcher.heap=$gyre_size")
  if ((10#${gyre_size:-0} > 0)); then
    gyre_options+=("-Xmx$((2 * 10#$gyre_size + 96))m")
  elif [[ ${GYRE_JAVA_OPTS-} != *-Xm* ]]; then
    # Room for a short program to end before its first collection.
    gyre_options+=(-XX:NewSize=128m)
  fi
}

# Becomes the JVM. $1 is the command itself, for child processes; the rest are its arguments.
gyre_exec() {
  gyre_open_standard_streams
  gyre_set_priorities
  gyre_set_heap "${@:2}"
  IFS=$' \t\n' read -r -d '' -a gyre_user_options <<<"${GYRE_JAVA_OPTS-}"
  gyre_options+=("-Dgyre.launcher=$1" "-Dgyre.launcher.locale=${LC_ALL-}")

  # The engine starts up Flight Recorder's machinery wherever it is available, recording or not.
  [[ ${GYRE_JAVA_OPTS-} == *FlightRecord* ]] || gyre_options+=(-XX:-FlightRecorder)

  # So that a script of npm, or a #! line, finds a node on a machine that has none.
  command -v node >/dev/null || PATH=$PATH:${BASH_SOURCE[0]%/*}/path

  # The JVM decodes arguments and file names by the locale; Node takes them as UTF-8 in any locale.
  { export LC_ALL=C.UTF-8; } 2>/dev/null
  # HotSpot would keep SIGUSR2, which programs listen for, to suspend its threads.
  [[ $OSTYPE == linux* ]] && export _JAVA_SR_SIGNUM=60
  exec "${gyre_java:?}" "${gyre_options[@]}" "${gyre_user_options[@]}" "$gyre_main" "${@:2}"
}
