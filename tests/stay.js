// An invented hospital stay, one measure a line, for the six-month mortality example.

const ADMISSION = {
  sex: "Female",
  dzgroup: '"Lung/organ failure, sepsis"',
  ca: "No cancer",
  age: 78,
  num_co: 2,
  adls: 1,
  hday: 1,
  scoma: 0,
  meanbp: 88,
  hrt: 92,
  resp: 20,
  temp: 37.4,
  pafi: 320,
  ph: 7.41,
  wblc: 11,
  sod: 138,
  crea: 1.1,
  bili: 0.8,
};

/** The sodium of 5 March cannot be read. */
const DAYS = {
  "2024-03-01": ADMISSION,
  "2024-03-02": { hday: 2, meanbp: 80, hrt: 101 },
  "2024-03-03": { hday: 3, meanbp: 74, temp: 38.2, pafi: 260 },
  "2024-03-05": { hday: 5, sod: "haemolysed" },
  "2024-03-06": { hday: 6, sod: 136, meanbp: 72 },
  "2024-03-08": { ...ADMISSION, hday: 8, meanbp: 70, hrt: 104, pafi: 240 },
  "2024-03-11": { hday: 11, crea: 2.4, meanbp: 58, hrt: 118, scoma: 26, pafi: 180, alb: 2.6 },
};

export const STAY_DATES = Object.keys(DAYS);
export const STAY = [
  "patient,test,result,collected",
  ...Object.entries(DAYS).flatMap(([day, values]) =>
    Object.entries(values).map(([test, value]) => `A17,${test},${value},${day}`),
  ),
].join("\n");
