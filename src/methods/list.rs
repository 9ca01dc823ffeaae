//! What the list of methods expands to.

use serde::de::{self, Deserialize, Deserializer, Visitor};

/// Each line is a method's name, the type of its options, and the type of its result.
macro_rules! methods {
    (
        patient { $($patient:ident: $patient_options:ty => $patient_output:ty,)* }
        cohort { $($cohort:ident: $cohort_options:ty => $cohort_output:ty,)* }
        case { $($case:ident: $case_options:ty => $case_output:ty,)* }
        cases { $($cases:ident: $cases_options:ty => $cases_output:ty,)* }
    ) => {
        /// For TypeScript: the options and the result of each method for one patient.
        #[derive(tsify::Tsify)]
        #[serde(rename_all = "camelCase")]
        #[allow(dead_code, non_snake_case)]
        struct PatientMethods { $($patient: ($patient_options, $patient_output),)* }

        /// For TypeScript: the options and the result of each method for a cohort.
        #[derive(tsify::Tsify)]
        #[serde(rename_all = "camelCase")]
        #[allow(dead_code, non_snake_case)]
        struct CohortMethods { $($cohort: ($cohort_options, $cohort_output),)* }

        /// For TypeScript: the same for one case of a network on a signal or an image.
        #[derive(tsify::Tsify)]
        #[serde(rename_all = "camelCase")]
        #[allow(dead_code, non_snake_case)]
        struct CaseMethods { $($case: ($case_options, $case_output),)* }

        /// For TypeScript: the same for its reference cases.
        #[derive(tsify::Tsify)]
        #[serde(rename_all = "camelCase")]
        #[allow(dead_code, non_snake_case)]
        struct CasesMethods { $($cases: ($cases_options, $cases_output),)* }

        impl Call {
            fn answer(self, contexts: &mut run::Contexts) -> crate::Result<run::Computation<Answer>> {
                match self {
                    $(Self::$patient(_))|* => self.answer_patient(contexts),
                    $(Self::$cohort(_))|* => self.answer_cohort(contexts),
                    $(Self::$case(_))|* => self.answer_case(contexts),
                    $(Self::$cases(_))|* => self.answer_cases(contexts),
                }
            }

            methods!(@answer answer_patient $($patient)*);
            methods!(@answer answer_cohort $($cohort)*);
            methods!(@answer answer_case $($case)*);
            methods!(@answer answer_cases $($cases)*);
        }

        methods!(@all
            $(Patient false $patient: $patient_options => $patient_output,)*
            $(Cohort false $cohort: $cohort_options => $cohort_output,)*
            $(Patient true $case: $case_options => $case_output,)*
            $(Cohort true $cases: $cases_options => $cases_output,)*
        );
    };
    (@answer $group:ident $($name:ident)*) => {
        // Hand-over pages are cut here: see scripts/wasm/parts.js.
        #[inline(never)]
        fn $group(self, contexts: &mut run::Contexts) -> crate::Result<run::Computation<Answer>> {
            match self {
                $(Self::$name(options) => run::answer(options, contexts, Found::$name),)*
                _ => unreachable!("the method is of another group"),
            }
        }
    };
    (@all $($scope:ident $is_view:literal $name:ident: $options:ty => $output:ty,)*) => {
        /// A method's name.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize, tsify::Tsify)]
        #[serde(rename_all = "camelCase")]
        #[allow(missing_docs)]
        pub enum MethodName { $($name,)* }

        /// A method with its options.
        #[derive(Clone, serde::Deserialize, tsify::Tsify)]
        #[serde(rename_all = "camelCase")]
        #[allow(missing_docs)]
        pub enum Call { $($name($options),)* }

        /// A method's result.
        #[derive(serde::Serialize)]
        #[serde(untagged)]
        #[allow(missing_docs)]
        pub enum Found { $($name(Box<$output>),)* }

        impl MethodName {
            /// In the order in which they are shown.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// Whether it is about one patient or a cohort.
            pub fn scope(self) -> Scope {
                match self { $(Self::$name => Scope::$scope,)* }
            }

            /// Whether it is offered for a network on a signal or an image, or else for a table's model.
            pub fn suits(self, is_network: bool) -> bool {
                let is_view = match self { $(Self::$name => $is_view,)* };
                is_view == is_network || OF_PREDICTIONS_ALONE.contains(&self)
            }

            /// The method with its default options.
            pub fn call(self) -> Call {
                match self { $(Self::$name => Call::$name(Default::default()),)* }
            }

            /// As a program spells them.
            pub fn option_names(self) -> &'static [&'static str] {
                match self { $(Self::$name => list::field_names::<$options>(),)* }
            }

            fn place(self) -> Option<Place> {
                match self { $(Self::$name => <$options>::place(),)* }
            }

            fn applies(self, contexts: &mut run::Contexts) -> crate::Result<Applies> {
                Ok(match self { $(Self::$name => <$options>::applies(&*contexts.get()?),)* })
            }
        }

        impl Call {
            /// Which method it is.
            pub fn name(&self) -> MethodName {
                match self { $(Self::$name(_) => MethodName::$name,)* }
            }

            fn is_reported(&self) -> bool {
                match self { $(Self::$name(options) => options.is_reported(),)* }
            }

            fn compute(self, contexts: &mut run::Contexts) -> crate::Result<run::Computation<Found>> {
                match self { $(Self::$name(options) => run::compute(options, contexts, Found::$name),)* }
            }
        }
    };
}
pub(super) use methods;

/// The fields that a struct asks a deserialiser for.
pub fn field_names<'de, T: Deserialize<'de>>() -> &'static [&'static str] {
    let mut names: &[&str] = &[];
    let _ = T::deserialize(FieldNames(&mut names));
    names
}

struct FieldNames<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for FieldNames<'_> {
    type Error = de::value::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        *self.0 = fields;
        self.deserialize_any(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _visitor: V) -> Result<V::Value, Self::Error> {
        Err(de::Error::custom("only the names are wanted"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
