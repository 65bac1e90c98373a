//! The cost of watching the computer fire a whole round: frames, processor time and bytes.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use portable_pty::PtySize;

use crate::measure::{peak_memory, program};
use crate::pty::Pty;

/// On this seed the computer needs all 49 missiles.
const ROUND: &str = "play matlab --level watery-death --seed 7";
/// Every frame ends a synchronized update.
const FRAME_END: &[u8] = b"\x1b[?2026l";

/// The processor time of all its threads, as the scheduler counts it.
fn processor_time(pty: &Pty) -> Duration {
    let threads = fs::read_dir(format!("/proc/{}/task", pty.child.process_id().unwrap())).unwrap();
    let on_cpu = |thread: fs::DirEntry| -> u64 {
        fs::read_to_string(thread.path().join("schedstat"))
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    Duration::from_nanos(threads.flatten().map(on_cpu).sum())
}

pub fn measure(home: &Path) {
    for (columns, rows) in [(80, 24), (200, 60)] {
        let mut pty = Pty::start(&program(), ROUND, home, &[]);
        pty.wait_for("placed")
            .parser
            .screen_mut()
            .set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        pty.line
            .as_ref()
            .unwrap()
            .master
            .resize(PtySize { rows, cols: columns, ..PtySize::default() })
            .unwrap();
        pty.send("s").wait_for("takes aim");
        let (began, first_byte, time_before) = (Instant::now(), pty.written.len(), processor_time(&pty));
        let mut bytes_by_second = [0; 120];
        while !["Congratulations", "play on"].iter().any(|end| pty.parser.screen().contents().contains(end)) {
            let before = pty.written.len();
            let came = pty.read(Duration::from_secs(10)).unwrap();
            bytes_by_second[came.saturating_duration_since(began).as_secs() as usize] +=
                pty.written.len() - before;
        }
        let (seconds, written) = (began.elapsed().as_secs_f64(), &pty.written[first_byte..]);
        let frames = written.windows(FRAME_END.len()).filter(|&bytes| bytes == FRAME_END).count();
        println!(
            "Auto-fire at {columns}x{rows}: {seconds:.1} s, {:.1} frames a second, {:.1}% of a core, \
             {:.1} kB a second ({:.1} in the busiest), {:.1} MiB",
            frames as f64 / seconds,
            100.0 * (processor_time(&pty) - time_before).as_secs_f64() / seconds,
            written.len() as f64 / seconds / 1e3,
            bytes_by_second.into_iter().max().unwrap_or(0) as f64 / 1e3,
            peak_memory(&pty),
        );
    }
}
