package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** --simulate and --explore. */
@ExtendWith(Built.class)
class SimulationCommandTest {
  private static final String RACE =
      "setTimeout(() => console.log('timeout'), 0); setImmediate(() => console.log('immediate'));";
  private static final String VISITS = Path.of("../examples/visits.js").toAbsolutePath().toString();

  @TempDir Path directory;

  @Test
  void findsBothOrdersInAMainScriptAndOneInsideACallback() throws Exception {
    Outcome inMain = gyre("--explore=50", "-e", RACE);
    Outcome inCallback =
        gyre("--explore=50", "-e", "require('fs').readFile('.', () => {" + RACE + "})");

    assertThat(inMain.status()).isOne();
    assertThat(inMain.stdout())
        .startsWith("2 outcomes in 50 seeds")
        .contains("  | timeout\n  | immediate\n", "  | immediate\n  | timeout\n");
    assertThat(inMain.stderr()).contains("50 of 50 seeds");
    assertThat(inCallback.status()).isZero();
    assertThat(inCallback.stdout()).startsWith("1 outcome in").endsWith("immediate\n  | timeout\n");
  }

  @Test
  void namesALostUpdateWithARunThatReplaysAndAPageOfBothRuns() throws Exception {
    String report = gyre("--explore=20", "--trace=race.html", VISITS).stdout();
    var lost = Pattern.compile("--simulate=\\d+:\\S+").matcher(report);

    assertThat(lost.find()).as(report).isTrue();
    assertThat(report)
        .contains("visits: 2", "visits: 1", "await fs.readFile(", "await fs.writeFile(");
    assertThat(directory.resolve("race.html"))
        .content()
        .contains(lost.group(), "await fs.writeFile(");
    assertThat(gyre(lost.group(), "--trace=race.json", VISITS).stdout()).isEqualTo("visits: 1\n");
  }

  @Test
  void timesAndRandomValuesAreNoOutcomeButACountBesideThemIs() throws Exception {
    String code =
        """
        let count = 0;
        fs.promises.mkdtemp('t').then((folder) => {
          const id = require('crypto').randomBytes(4).toString('hex');
          console.log(folder, id, fs.statSync(folder).mtimeMs, performance.now(), fs.readdirSync('.').filter((name) => name[0] === 't').length, count);
        });
        if (process.argv[1]) setTimeout(() => count++, 50);
        """;

    Outcome sound = gyre("--explore=12", "-e", code);

    assertThat(sound.status()).as(sound.stdout()).isZero();
    assertThat(sound.stderr()).contains("are not secret");
    assertThat(gyre("--explore=12", "-e", code, "racy").stdout()).startsWith("2 outcomes");
    assertThat(gyre("--explore=12", "--judge=exit-code", "-e", code, "racy").status()).isZero();
  }

  @Test
  void aProgramCanAskForFaults() throws Exception {
    String program = Path.of("src/test/resources/simulated-faults.js").toAbsolutePath().toString();
    String write = "fs.writeFile('data', 'x', (error) => console.log(error.code))";

    assertThat(gyre("--simulate=1", program)).isEqualTo(new Outcome(0, "checked\n", ""));
    assertThat(gyre("--simulate=1", "--disk-errors=write:EIO", "-e", write).stdout())
        .isEqualTo("EIO\n");
  }

  @Test
  void findsARaceBetweenTwoClientsOfAnHttpServer() throws Exception {
    String code =
        """
        let count = 0;
        const server = http.createServer((request, response) => {
          const seen = count;
          setTimeout(() => response.end(`${(count = seen + 1)}`), 1);
        });
        server.listen(80, async () => {
          const first = fetch('http://localhost').then((response) => response.text());
          const second = new Promise((done) => http.get('http://localhost', done));
          await Promise.all([first, (await second).toArray()]);
          console.log('count', count);
          server.close();
        });
        """;

    assertThat(gyre("--explore=12", "-e", code).stdout())
        .startsWith("2 outcomes in 12 seeds")
        .contains("  | count 1\n", "  | count 2\n")
        .doesNotContain("exit code 1");
  }

  @Test
  void oneSeedGivesTheSameTimesNumbersAndTraceInEveryJvm() throws Exception {
    String code =
        """
        for (const start = Date.now(); Date.now() < start + 5000; );
        setTimeout(() => console.log(new Date(), Math.random(), performance.now()), 864e5);
        fs.promises.readFile('.').catch(() => console.log(process.hrtime()));
        """;
    Outcome first = gyre("--simulate=7", "--trace=first.json", "-e", code);

    assertThat(first.stdout()).contains("2030-01-02T00:00:05");
    assertThat(gyre("--simulate=7", "--trace=second.json", "-e", code).stdout())
        .isEqualTo(first.stdout());
    assertThat(Files.mismatch(directory.resolve("first.json"), directory.resolve("second.json")))
        .isNegative();
  }

  @Test
  void saysWhatAProgramThatCannotFinishWaitsFor() throws Exception {
    Outcome stuck = gyre("--simulate", "-e", "net.createServer().listen(80)");
    Outcome endless = gyre("--explore=2", "--max-steps=100", "-e", "setInterval(() => {}, 5)");

    assertThat(stuck.status()).isOne();
    assertThat(stuck.stderr()).contains("use --simulate=", "can never finish", ":80");
    assertThat(endless.status()).isOne();
    assertThat(endless.stdout()).contains("every 5 ms");
  }

  @Test
  void deliversMessagesAndRefusesProcesses() throws Exception {
    String code =
        """
        const { port1, port2 } = new MessageChannel();
        port2.once('message', console.log);
        port1.postMessage('delivered');
        try {
          child_process.spawn('true');
        } catch (error) {
          console.log(error.code);
        }
        """;
    assertThat(gyre("--simulate=1", "-e", code))
        .isEqualTo(new Outcome(0, "ERR_GYRE_NOT_SIMULATED\ndelivered\n", ""));
  }

  private Outcome gyre(String... arguments) throws Exception {
    return Outcome.ofGyre(directory, Map.of("TMPDIR", directory.toString()), arguments);
  }
}
