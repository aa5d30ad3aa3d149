export { isFailure } from '../expect/run';
