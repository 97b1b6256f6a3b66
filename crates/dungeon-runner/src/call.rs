//! How a function takes the grid, as far as its parameters tell.

use crate::{outline::Function, source::regex};

/// The head of a function that returns no number, of a statement that only looks like a function,
/// or of a function that is plainly something else.
const NO_ANSWER: &str = r"(?x) ^(void|bool|boolean)\b | ^(fn|func)\b .* \)\s*\{
    | ^(if|for|while|switch|catch|function)\s*\( | \b(main|min|max)\s*[(=]";

/// A function, with the arguments to give it.
pub struct Call {
    pub function: Function,
    /// `grid`, alone or with `rows` and `cols` on one side.
    pub arguments: &'static str,
    /// The parameter that takes the grid.
    pub grid: String,
}

impl Call {
    /// `None` if it takes something else, or nothing tells on which side the sizes go.
    pub fn of(function: &Function) -> Option<Self> {
        let (arguments, grid) = match function.parameters.as_deref() {
            None | Some([]) => ("grid", ""),
            Some([grid]) => ("grid", &**grid),
            Some([first, _, last]) if likeness(first) > likeness(last) => {
                ("grid, rows, cols", &**first)
            }
            Some([first, _, last]) if likeness(first) < likeness(last) => {
                ("rows, cols, grid", &**last)
            }
            _ => return None,
        };
        Some(Self { function: function.clone(), arguments, grid: grid.into() })
    }

    /// The type of the grid's cells, if it is a 64-bit one.
    pub fn wide_cell(&self) -> Option<&str> {
        Some(regex(r"\b(long long|long|ll|int64_t|i64)\b").find(&self.grid)?.as_str())
    }

    /// The call as an expression. A method is called on `object`, in which `{}` is its class.
    pub fn on(&self, object: &str) -> String {
        let Self { function, arguments, .. } = self;
        if function.is_method {
            format!("{}.{}({arguments})", object.replace("{}", &function.owner), function.name)
        } else {
            format!("{}({arguments})", function.path())
        }
    }
}

/// Whether a function may take a grid and return an answer. It errs towards yes, since a solution
/// that was overlooked would leave another function to be judged in its place.
pub fn takes_grid(function: &Function) -> bool {
    let Some(all) = function.parameters.as_ref().filter(|all| all.len() <= 3) else { return false };
    // A lone `m` is a matrix.
    let least = if all.len() == 1 { Likeness::NamedAsSize } else { Likeness::Unknown };
    all.iter().any(|parameter| likeness(parameter) >= least)
        && !regex(NO_ANSWER).is_match(&function.head)
}

/// How much a parameter looks like a grid.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    NoGrid,
    NamedAsSize,
    Unknown,
    Grid,
}

fn likeness(parameter: &str) -> Likeness {
    let has = |pattern| regex(pattern).is_match(parameter);
    if has(r"(?s)[<\[*].*[<\[*]|^(grid|dungeon|points)$") {
        Likeness::Grid
    } else if has(r"(?i)\b(int|integer|long|short|double|size_t|[iu](32|64|size)|str|string)\b") {
        Likeness::NoGrid
    } else if has(r"(?i)^([mnrchwijxy]|\w*(row|col|height|width)\w*)$") {
        Likeness::NamedAsSize
    } else {
        Likeness::Unknown
    }
}
