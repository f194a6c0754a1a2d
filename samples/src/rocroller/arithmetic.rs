//! Works out a formula from its text, by C's ranks of operators.

/// From the loosest to the tightest.
const RANKS: [&[&str]; 8] = [
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// The value of a formula, given the values of its names.
pub fn evaluate(text: &str, value_of: &dyn Fn(&str) -> i128) -> i128 {
    let spaced = text.replace('(', " ( ").replace(')', " ) ").replace('-', " - ");
    let mut parser = Parser { tokens: spaced.split_whitespace().rev().collect(), value_of };
    let value = parser.choice();
    assert_eq!(parser.tokens, [""; 0], "{text}");
    value
}

struct Parser<'a> {
    /// The next is the last.
    tokens: Vec<&'a str>,
    value_of: &'a dyn Fn(&str) -> i128,
}

impl<'a> Parser<'a> {
    fn take(&mut self, wanted: &[&str]) -> Option<&'a str> {
        self.tokens.pop_if(|token| wanted.contains(token))
    }

    fn choice(&mut self) -> i128 {
        let condition = self.binary(0);
        if self.take(&["?"]).is_none() {
            return condition;
        }
        let then = self.choice();
        self.take(&[":"]).unwrap();
        let otherwise = self.choice();
        if condition != 0 { then } else { otherwise }
    }

    fn binary(&mut self, rank: usize) -> i128 {
        let Some(operators) = RANKS.get(rank) else { return self.operand() };
        let mut left = self.binary(rank + 1);
        while let Some(operator) = self.take(operators) {
            let right = self.binary(rank + 1);
            left = match operator {
                "|" => left | right,
                "^" => left ^ right,
                "&" => left & right,
                "==" => (left == right).into(),
                "!=" => (left != right).into(),
                "<" => (left < right).into(),
                "<=" => (left <= right).into(),
                "<<" => left << right,
                ">>" => left >> right,
                "+" => left + right,
                "-" => left - right,
                "*" => left * right,
                // A branch that is not taken may divide by 0.
                "/" => left.checked_div(right).unwrap_or(0),
                _ => left.checked_rem(right).unwrap_or(0),
            };
        }
        left
    }

    fn operand(&mut self) -> i128 {
        match self.tokens.pop().unwrap() {
            "-" => -self.operand(),
            "(" => {
                let value = self.choice();
                self.take(&[")"]).unwrap();
                value
            }
            word => word.parse().unwrap_or_else(|_| (self.value_of)(word)),
        }
    }
}
