//! Enums whose variants are the words that users type and read, the same in every interface.

/// A word that names none of an option's values.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{word:?} is not one of {}", .known.join(", "))]
pub struct UnknownWord {
    /// What was given.
    pub word: String,
    /// What would have been accepted.
    pub known: &'static [&'static str],
}

/// Declares an enum with `NAMES`, `name()`, `Display` and `FromStr`.
///
/// Parsing ignores letter case and takes `_` for `-`.
#[doc(hidden)]
#[macro_export]
macro_rules! word_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal),+ $(,)?
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $(#[$meta])*
        $vis enum $name {
            $($(#[$variant_meta])* $variant),+
        }

        impl $name {
            /// The word for each variant.
            pub const NAMES: &'static [&'static str] = &[$($word),+];

            /// The word for this variant.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = $crate::UnknownWord;

            fn from_str(word: &str) -> ::std::result::Result<Self, Self::Err> {
                let typed = word.replace('_', "-");
                $(if typed.eq_ignore_ascii_case(&$word.replace('_', "-")) {
                    return Ok(Self::$variant);
                })+
                Err($crate::UnknownWord { word: word.to_owned(), known: Self::NAMES })
            }
        }
    };
}
