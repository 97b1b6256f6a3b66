//! A function, and how it takes the grid as far as its parameters tell.

use crate::source::regex;

/// The head of a function that returns no number, of a statement that only looks like a function,
/// or of a function that is plainly something else.
const NO_ANSWER: &str = r"(?x) ^(void|bool|boolean)\b | ^(fn|func)\b .* \)\s*\{
    | ^(if|for|while|switch|catch|function)\s*\( | \b(main|min|max)\s*[(=]";

#[derive(Clone)]
pub struct Function {
    /// The path of its class or namespace, or empty.
    pub owner: String,
    pub name: String,
    pub is_method: bool,
    /// Its definition, up to the body.
    pub head: String,
    /// Those that a call must give. `None` if they cannot be seen, as in `solve = cached(other)`.
    pub parameters: Option<Vec<String>>,
    /// Where its name is.
    pub start: usize,
}

impl Function {
    /// Such as `Solution.solve`, with dots in every language.
    pub fn path(&self) -> String {
        format!("{}.{}", self.owner, self.name).trim_start_matches('.').into()
    }
}

/// A function, with the arguments to give it.
pub struct Call {
    pub function: Function,
    /// `GRID`, alone or with `SIZES` on one side.
    order: &'static str,
    /// The parameter that takes the grid.
    pub grid: String,
}

impl Call {
    /// `None` if it takes something else, or nothing tells on which side the sizes go.
    pub fn of(function: &Function) -> Option<Self> {
        let (order, grid) = match function.parameters.as_deref().unwrap_or_default() {
            [] => ("GRID", ""),
            [grid] => ("GRID", &**grid),
            [grid, _, size] if likeness(grid) > likeness(size) => ("GRID, SIZES", &**grid),
            [size, _, grid] if likeness(grid) > likeness(size) => ("SIZES, GRID", &**grid),
            _ => return None,
        };
        Some(Self { function: function.clone(), order, grid: grid.into() })
    }

    /// The type of the grid's cells, if it is a 64-bit one.
    pub fn wide_cell(&self) -> Option<&str> {
        Some(regex(r"\b(long long|long|ll|int64_t|i64)\b").find(&self.grid)?.as_str())
    }

    /// The list of arguments, from the expressions for the grid and for its rows and columns.
    pub fn arguments(&self, grid: &str, sizes: &str) -> String {
        self.order.replace("GRID", grid).replace("SIZES", sizes)
    }

    /// The call as an expression. A method is called on `object`, in which `{}` is its class.
    pub fn on(&self, object: &str, sizes: &str) -> String {
        let (function, arguments) = (&self.function, self.arguments("grid", sizes));
        if function.is_method {
            format!("{}.{}({arguments})", object.replace("{}", &function.owner), function.name)
        } else {
            format!("{}({arguments})", function.path())
        }
    }
}

/// The parameters in a list, without `self` and those that are optional.
pub fn required_parameters(list: &str) -> Vec<String> {
    let mut depth = 0;
    let parameters = list.split(|c| {
        depth += i32::from("<([{".contains(c)) - i32::from(">)]}".contains(c));
        c == ',' && depth <= 0
    });
    // A default, a receiver, C's `void`, any number of arguments, Python's `/`, or nothing.
    let optional = regex(r"=|^(self\b|cls$|void$|\*|\.\.\.|/|$)");
    parameters.map(str::trim).filter(|text| !optional.is_match(text)).map(String::from).collect()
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
