package dungeon;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.ref.Reference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * Weighs a Java solution. One thread repeats the call, while another stops it at random moments:
 * first to collect the garbage and measure the heap, and then to count the frames on its stack.
 */
public final class DungeonWeigher {
  private static final int HEAP_SAMPLES = 48;

  /** A recursion is at its deepest only briefly, and these samples need no collection. */
  private static final int STACK_SAMPLES = 768;

  /** Two weighings differ by about this much, and by a twentieth if the memory keeps growing. */
  private static final int STRAY_BYTES = 500;

  /** The samples of each kind are spread over this many nanoseconds, plus the time of a call. */
  private static final long LEAST_SPAN = 70_000_000;

  /** A frame's true size changes as its method is compiled, from about 150 bytes to about 50. */
  private static final int FRAME_BYTES = 100;

  /** Java generates code for a constructor once reflection has called it up to 127 times. */
  private static final int WARM_UP_CALLS = 130;

  private static final int[][] TINY = {{-2, -3}, {-5, 1}};

  private static final List<MemoryPoolMXBean> POOLS = ManagementFactory.getMemoryPoolMXBeans();

  private static long span;
  private static long stackBytes;
  private static volatile int calls;

  /**
   * The message about a call's memory. One has been made already, so Java's own classes are loaded.
   * The solution's are loaded a second time, to see what they set aside.
   */
  static String weighAfresh(int[][] cells) throws Exception {
    URL[] folder = {Path.of(".").toUri().toURL()};
    try (var loader = new URLClassLoader(folder, ClassLoader.getPlatformClassLoader())) {
      Class<?> copy = loader.loadClass(DungeonWeigher.class.getName());
      return (String) copy.getMethod("weigh", int[][].class).invoke(null, (Object) cells);
    }
  }

  /** Runs in the new class loader, in which nothing has used the solution yet. */
  public static String weigh(int[][] cells) throws Exception {
    DungeonHarness.ownsBoxes = true;
    long empty = settledBytes(TINY);
    DungeonHarness.call(TINY);
    final long loaded = Math.max(0, settledBytes(TINY) - empty);

    // These only have Java set up whatever a call and a weighing need.
    for (int call = 0; call < WARM_UP_CALLS; call++) {
      DungeonHarness.call(TINY);
    }
    peak(TINY, 2, 2);
    long peak = peak(cells, HEAP_SAMPLES, STACK_SAMPLES);
    long margin = STRAY_BYTES + peak / 20;
    return "memory " + peak + " " + loaded + " " + margin;
  }

  private static long peak(int[][] cells, int heapSamples, int stackSamples) throws Exception {
    Thread caller = Thread.currentThread();
    var sampling =
        new FutureTask<>(
            () -> {
              long heap = most(heapSamples, DungeonWeigher::liveBytes);
              stackBytes = FRAME_BYTES * most(stackSamples, () -> ownFrames(caller));
              return heap;
            });
    final Thread sampler = new Thread(sampling);
    final long floor = settledBytes(cells);

    // A sample may include what the call before left behind, so one call's total is its limit.
    System.gc();
    POOLS.forEach(MemoryPoolMXBean::resetPeakUsage);
    long start = System.nanoTime();
    DungeonHarness.call(cells);
    span = LEAST_SPAN + System.nanoTime() - start;
    long limit = 0;
    for (var pool : POOLS) {
      if (pool.getType() == MemoryType.HEAP) {
        limit += pool.getPeakUsage().getUsed();
      }
    }

    sampler.start();
    while (sampler.isAlive()) {
      DungeonHarness.call(cells);
      calls++;
    }
    return Math.max(0, Math.min(limit, sampling.get()) - floor) + stackBytes;
  }

  /** The largest of at least so many samples, during which at least one call ends. */
  private static long most(int samples, LongSupplier sample) {
    int callsBefore = calls;
    long most = 0;
    for (int taken = 0; taken < samples || calls == callsBefore; taken++) {
      LockSupport.parkNanos((long) (2 * Math.random() * span / samples));
      most = Math.max(most, sample.getAsLong());
    }
    return most;
  }

  /** A full collection leaves all that is alive in the old generation, whose pool is "Tenured". */
  private static long liveBytes() {
    System.gc();
    var old = POOLS.stream().filter(pool -> pool.getName().startsWith("Tenured")).findAny();
    return old.orElseThrow().getCollectionUsage().getUsed();
  }

  /** The live bytes with a copy of the grid, once Java's own threads have tidied up. */
  private static long settledBytes(int[][] cells) throws InterruptedException {
    Object grid = DungeonHarness.DUNGEON_SETUP(cells);
    for (int round = 0; round < 4; round++) {
      liveBytes();
      Thread.sleep(5);
    }
    long bytes = liveBytes();
    Reference.reachabilityFence(grid);
    return bytes;
  }

  private static long ownFrames(Thread thread) {
    return Arrays.stream(thread.getStackTrace()).filter(DungeonHarness::isOwn).count();
  }
}
