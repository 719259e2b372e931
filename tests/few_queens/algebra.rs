//! Reads a formula as it was published. The value is a fraction of polynomials in x, never reduced.

use std::iter::Peekable;
use std::str::Chars;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

const PUBLISHED: &str = include_str!("../published/formulas.txt");

/// Coefficients, lowest power first.
type Polynomial = Vec<BigInt>;

#[derive(Clone, Debug)]
pub struct Value {
    pub above: Polynomial,
    pub below: Polynomial,
}

/// The published formula of this name, at these values of m and n.
pub fn published(name: &str, m: u64, n: u64) -> Value {
    let (_, rest) = PUBLISHED.split_once(&format!("\n{name} =\n")).unwrap();
    evaluate(rest.split("\n\n").next().unwrap(), m, n)
}

pub fn evaluate(text: &str, m: u64, n: u64) -> Value {
    let text: String = text.split_whitespace().collect();
    let mut reader = Reader { text: text.chars().peekable(), m, n };
    let value = reader.sum();
    assert_eq!(reader.text.next(), None);
    value
}

impl Value {
    fn of(number: impl Into<BigInt>) -> Self {
        Self { above: vec![number.into()], below: vec![1.into()] }
    }

    /// The value of a formula without x, which must be whole.
    pub fn number(&self) -> BigInt {
        self.series(1).remove(0)
    }

    /// The first terms of the power series, which must be whole.
    pub fn series(&self, len: usize) -> Vec<BigInt> {
        let mut terms = Vec::new();
        for power in 0..len {
            let known: BigInt =
                self.below[1..].iter().zip(terms.iter().rev()).map(|(a, b)| a * b).sum();
            let rest = self.above.get(power).cloned().unwrap_or_default() - known;
            assert!((&rest % &self.below[0]).is_zero());
            terms.push(rest / &self.below[0]);
        }
        terms
    }

    fn plus(self, other: Self) -> Self {
        let mut above = product(&self.above, &other.below);
        let more = product(&other.above, &self.below);
        above.resize(above.len().max(more.len()), BigInt::ZERO);
        above.iter_mut().zip(more).for_each(|(sum, term)| *sum += term);
        Self { above, below: product(&self.below, &other.below) }
    }

    fn times(self, other: Self) -> Self {
        let (above, below) = (&other.above, &other.below);
        Self { above: product(&self.above, above), below: product(&self.below, below) }
    }
}

fn product(one: &Polynomial, other: &Polynomial) -> Polynomial {
    let mut product = vec![BigInt::ZERO; one.len() + other.len() - 1];
    for (power, a) in one.iter().enumerate() {
        product[power..].iter_mut().zip(other).for_each(|(sum, b)| *sum += a * b);
    }
    product
}

struct Reader<'a> {
    text: Peekable<Chars<'a>>,
    m: u64,
    n: u64,
}

impl Reader<'_> {
    fn eat(&mut self, symbol: char) -> bool {
        self.text.next_if_eq(&symbol).is_some()
    }

    fn run(&mut self, of: impl Fn(&char) -> bool) -> String {
        std::iter::from_fn(|| self.text.next_if(&of)).collect()
    }

    fn sum(&mut self) -> Value {
        let mut sum = self.product();
        while self.eat('+') || self.text.peek() == Some(&'-') {
            sum = sum.plus(self.product());
        }
        sum
    }

    fn product(&mut self) -> Value {
        let mut product =
            if self.eat('-') { self.power().times(Value::of(-1)) } else { self.power() };
        loop {
            if self.eat('*') {
                product = product.times(self.power());
            } else if self.eat('/') {
                let Value { above, below } = self.power();
                product = product.times(Value { above: below, below: above });
            } else {
                return product;
            }
        }
    }

    fn power(&mut self) -> Value {
        let base = self.atom();
        if !self.eat('^') {
            return base;
        }
        let exponent = self.atom().number().to_u64().unwrap();
        (0..exponent).fold(Value::of(1), |power, _| power.times(base.clone()))
    }

    fn atom(&mut self) -> Value {
        if self.eat('(') {
            let inner = self.sum();
            assert!(self.eat(')'));
            return inner;
        }
        match self.run(char::is_ascii_alphanumeric).as_str() {
            "x" => Value { above: vec![0.into(), 1.into()], below: vec![1.into()] },
            "m" => Value::of(self.m),
            "n" => Value::of(self.n),
            "abs" => Value::of(self.atom().number().abs()),
            "floor" => {
                let Value { above, below } = self.atom();
                Value::of(above[0].div_floor(&below[0]))
            }
            digits => Value::of(digits.parse::<BigInt>().unwrap()),
        }
    }
}
