//! Just enough of Java's class-file format to list a class's methods.

/// A method's name and its signature.
pub type Signature<'a> = (&'a [u8], &'a [u8]);

/// Returns `None` if the bytes end too soon to be a class.
pub fn methods(class: &[u8]) -> Option<Vec<Signature<'_>>> {
    const MAGIC_AND_VERSION: usize = 8;
    const FLAGS_CLASS_AND_PARENT: usize = 6;
    let mut reader = Reader(class);
    reader.take(MAGIC_AND_VERSION)?;
    let texts = reader.constant_pool()?;
    reader.take(FLAGS_CLASS_AND_PARENT)?;
    let interfaces = reader.number(2)?;
    reader.take(2 * interfaces)?;
    let _fields = reader.members(&texts)?;
    reader.members(&texts)
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    /// Reads a big-endian number of `width` bytes.
    fn number(&mut self, width: usize) -> Option<usize> {
        Some(self.take(width)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// The bytes of each constant, by its index, which starts at 1.
    fn constant_pool(&mut self) -> Option<Vec<&'a [u8]>> {
        let count = self.number(2)?;
        let mut pool = vec![&[][..]];
        while pool.len() < count {
            // The tag says how long the constant is. A text (1) gives its own length, and a long (5)
            // or a double (6) takes two indices.
            let (length, indices) = match self.number(1)? {
                1 => (self.number(2)?, 1),
                5 | 6 => (8, 2),
                7 | 8 | 16 | 19 | 20 => (2, 1),
                15 => (3, 1),
                _ => (4, 1),
            };
            pool.extend(std::iter::repeat_n(self.take(length)?, indices));
        }
        Some(pool)
    }

    /// Reads a list of fields or of methods, which are laid out alike.
    fn members(&mut self, pool: &[&'a [u8]]) -> Option<Vec<Signature<'a>>> {
        let mut members = Vec::new();
        for _ in 0..self.number(2)? {
            let _flags = self.take(2)?;
            let name = *pool.get(self.number(2)?)?;
            let signature = *pool.get(self.number(2)?)?;
            members.push((name, signature));
            for _ in 0..self.number(2)? {
                let _attribute_name = self.take(2)?;
                let length = self.number(4)?;
                self.take(length)?;
            }
        }
        Some(members)
    }
}
