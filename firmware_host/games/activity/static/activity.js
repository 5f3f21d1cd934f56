import { mountPhoneRecap, mountTvRecap, withRecap } from "/party/recap.js";
import { phone as mountPhoneTurnView } from "./activity-phone.js";
import { RECAP_CONTENT } from "./activity-recap.js";
import { tv as mountTvTurnView } from "./activity-tv.js";

export const phone = withRecap(mountPhoneTurnView, mountPhoneRecap, RECAP_CONTENT);
export const tv = withRecap(mountTvTurnView, mountTvRecap, RECAP_CONTENT);
