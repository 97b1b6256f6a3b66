package dungeon;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;

/** Serves a Java solution, by the protocol in this crate's README. */
@SuppressWarnings({"deprecation", "rawtypes", "removal", "serial", "unchecked"})
public final class DungeonHarness {
  /** The solution may replace the system's stream. */
  private static final PrintStream OUT = System.out;

  /** The time that the calls of this request have taken. */
  private static long nanos;

  /** Java shares its small boxed numbers, so a weighed list would grow as they were overwritten. */
  static boolean ownsBoxes;

  /** The pair that a judge supplies, from JavaFX. */
  public static class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    public Pair(K key, V value) {
      super(key, value);
    }
  }

  /** Answers the requests on standard input. */
  public static void main(String[] args) throws IOException {
    final var requests = new DataInputStream(System.in);
    // The solution finds its own standard input empty.
    System.setIn(InputStream.nullInputStream());
    System.setErr(OUT);
    say("ready");
    int[][] cells = {};
    for (String line; (line = requests.readLine()) != null; ) {
      String[] words = line.split(" ");
      int first = Integer.parseInt(words[1]);
      int second = Integer.parseInt(words[2]);
      if (words[0].equals("grid")) {
        cells = new int[first][second];
        for (int[] row : cells) {
          ByteBuffer bytes = ByteBuffer.wrap(requests.readNBytes(4 * second));
          bytes.order(ByteOrder.nativeOrder()).asIntBuffer().get(row);
        }
      } else {
        run(cells, first, second, words[0].equals("weigh"));
      }
    }
  }

  private static void run(int[][] cells, int first, int calls, boolean isWeighed) {
    nanos = 0;
    StringBuilder answers = new StringBuilder();
    try {
      for (int call = 0; call < calls; call++) {
        cells[0][0] = first + call;
        answers.append('\t').append(call(cells));
      }
      if (isWeighed) {
        say(DungeonWeigher.weighAfresh(cells));
      }
      say("answers " + nanos + answers);
    } catch (Throwable error) {
      show(error);
      say("threw");
    }
  }

  /** Calls the solution on a fresh copy of the cells. */
  static Number call(int[][] cells) throws Exception {
    var grid = DUNGEON_SETUP(cells);
    long start = System.nanoTime();
    Number answer = DUNGEON_CALL;
    nanos += System.nanoTime() - start;
    return answer;
  }

  static int[][] intArrays(int[][] cells) {
    int[][] grid = cells.clone();
    Arrays.setAll(grid, row -> cells[row].clone());
    return grid;
  }

  static long[][] longArrays(int[][] cells) {
    return Arrays.stream(cells)
        .map(row -> Arrays.stream(row).asLongStream().toArray())
        .toArray(long[][]::new);
  }

  /** The raw type fits a parameter of any kind of list. */
  static ArrayList lists(int[][] cells) {
    var grid = new ArrayList();
    for (int[] row : cells) {
      var boxes = new ArrayList<Integer>();
      for (int cell : row) {
        boxes.add(ownsBoxes ? new Integer(cell) : Integer.valueOf(cell));
      }
      grid.add(boxes);
    }
    return grid;
  }

  /** A new object. That of an inner class is made inside a new one of the outer class. */
  private static <T> T create(Class<T> type) throws ReflectiveOperationException {
    Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getEnclosingClass();
    var constructor =
        outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
    constructor.setAccessible(true);
    return outer == null ? constructor.newInstance() : constructor.newInstance(create(outer));
  }

  static boolean isOwn(StackTraceElement frame) {
    return "submitted.java".equals(frame.getFileName());
  }

  /** Prints the root of an error, with the solution's own last few frames. */
  private static void show(Throwable error) {
    while (error.getCause() != null) {
      error = error.getCause();
    }
    OUT.println(error);
    Arrays.stream(error.getStackTrace())
        .filter(DungeonHarness::isOwn)
        .limit(4)
        .forEach(frame -> OUT.println("    at submitted.java:" + frame.getLineNumber()));
  }

  private static void say(String message) {
    OUT.println("\n@dungeon " + message);
  }
}
