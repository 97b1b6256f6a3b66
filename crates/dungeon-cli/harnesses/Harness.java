package dungeon;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.AbstractMap;
import java.util.Arrays;

/** Serves a Java solution to `dungeon check`, by the protocol in src/check/solution.rs. */
public final class Harness {
  private static final String ENTRY = "Solution::calculateMinimumHP";
  private static final PrintStream OUT = System.out;

  private Harness() {}

  /** The pair that a judge supplies, from JavaFX. */
  public static class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1;

    public Pair(K key, V value) {
      super(key, value);
    }
  }

  /** Answers each grid on standard input. */
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    final BufferedReader grids = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    // The solution finds its own standard input empty.
    System.setIn(InputStream.nullInputStream());
    int split = ENTRY.lastIndexOf("::");
    Method method;
    try {
      Class<?> owner = Class.forName(ENTRY.substring(0, split).replace("::", "$"));
      method = owner.getDeclaredMethod(ENTRY.substring(split + 2), int[][].class);
    } catch (ClassNotFoundException | NoSuchMethodException e) {
      say("missing");
      return;
    }
    method.setAccessible(true);
    boolean isStatic = Modifier.isStatic(method.getModifiers());
    say("ready");
    for (String line = grids.readLine(); line != null; line = grids.readLine()) {
      try {
        Object solution = isStatic ? null : create(method.getDeclaringClass());
        say("answer " + method.invoke(solution, (Object) parse(line)));
      } catch (InvocationTargetException e) {
        show(e.getCause());
        say("threw");
      }
    }
  }

  /** A new object. That of an inner class is made inside a new one of the outer class. */
  private static Object create(Class<?> type) throws ReflectiveOperationException {
    Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getEnclosingClass();
    Constructor<?> constructor =
        outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
    constructor.setAccessible(true);
    return outer == null ? constructor.newInstance() : constructor.newInstance(create(outer));
  }

  private static int[][] parse(String line) {
    return Arrays.stream(line.substring(2, line.length() - 2).split("\\],\\["))
        .map(row -> Arrays.stream(row.split(",")).mapToInt(Integer::parseInt).toArray())
        .toArray(int[][]::new);
  }

  /** Prints an error with the solution's own last few frames. */
  private static void show(Throwable error) {
    OUT.println(error);
    Arrays.stream(error.getStackTrace())
        .filter(frame -> "submitted.java".equals(frame.getFileName()))
        .limit(4)
        .forEach(frame -> OUT.println("    at " + frame));
  }

  private static void say(String message) {
    OUT.print("\n@dungeon " + message + "\n");
    OUT.flush();
  }
}
