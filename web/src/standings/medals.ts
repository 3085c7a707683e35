/** The class of each place that has a medal. */
export const MEDALS = ["", "gold", "silver", "bronze"];
