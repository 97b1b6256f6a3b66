//! Strategies at a setting that a user has typed.

use dungeon_checkpoint::Checkpoint;
use dungeon_wavefront::Wavefront;

use crate::strategy::Strategy;

/// `strategy` at a `setting` such as `k=4`, and that setting as it is always spelled.
///
/// # Errors
/// With the settings that it does take.
pub fn tuned(strategy: &Strategy, setting: &str) -> Result<(Strategy, String), &'static str> {
    let setting = setting.to_lowercase();
    let value = |key| Some(setting.split_once('=').filter(|pair| pair.0.trim() == key)?.1);
    let number = |text: &str, least: usize| text.trim().parse().ok().filter(|&n| n >= least);
    let (tuned, setting) = match strategy.name() {
        "checkpoint" => {
            let k = value("k").and_then(|k| number(k, 2));
            let k = k.ok_or("takes k=N with N at least 2, as in checkpoint:k=4")?;
            (Strategy::router(Checkpoint::with_k(k)), format!("k={k}"))
        }
        "wavefront" => {
            let tile = value("tile").and_then(|tile| {
                let (rows, cols) = tile.split_once(['x', '×']).unwrap_or((tile, tile));
                number(rows, 1).zip(number(cols, 1))
            });
            let (rows, cols) =
                tile.ok_or("takes tile=ROWSxCOLS, each at least 1, as in wavefront:tile=64x512")?;
            (Strategy::solver(Wavefront::with_tile(rows, cols)), format!("tile={rows}x{cols}"))
        }
        _ => return Err("takes no settings; checkpoint takes k, and wavefront takes tile"),
    };
    Ok((tuned.about(strategy.summary(), strategy.time(), strategy.space()), setting))
}
