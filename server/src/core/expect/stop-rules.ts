export { rulesForPerson, withStopRules } from '../steps/stop-rules';
